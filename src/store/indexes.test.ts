import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { person } from "../../test/support/brain.ts";
import { openTestStore, storePassages } from "../../test/support/store.ts";
import { createView } from "../access/index.ts";

function lookupsOf(store, name) {
  const view = createView(store, person(name));
  const scope = view.db.selectFrom("passages");
  return {
    postings: async (term) => (await view.postings(term, scope)).sort((a, b) => a.id - b.id),
    nearest: (model, query, limit) => view.nearest(model, query, scope, limit),
  };
}

describe("postings", () => {
  test("count each term exactly, in the passages that the caller sees", async () => {
    const vocabulary = ["leave", "leav", "3_5", "休暇", "ёж", "null", "constructor", "0", "𠮷", "x".repeat(64)];
    const texts = fc.sample(fc.array(fc.constantFrom(...vocabulary), { maxLength: 12 }), { seed: 3, numRuns: 80 });
    const passages = [...texts, Array(20_000).fill("leave")].map((terms) => ({ terms }));
    const store = await openTestStore();
    await storePassages(store, "hidden", ["bo"], passages);
    const ids = await storePassages(store, "open", "organisation", passages);

    for (const term of vocabulary) {
      const expected = passages
        .map(({ terms }, index) => ({
          id: ids[index],
          frequency: terms.filter((other) => other === term).length,
          term_count: terms.length,
        }))
        .filter(({ frequency }) => frequency > 0);
      expect(expected).not.toEqual([]);
      expect(await lookupsOf(store, "ana").postings(term)).toEqual(expected);
      expect(await lookupsOf(store, "bo").postings(term)).toHaveLength(2 * expected.length);
    }
    expect(await lookupsOf(store, "ana").postings("lea")).toEqual([]);
  });

  test("forget a removed passage", async () => {
    const store = await openTestStore();
    const [gone, kept] = await storePassages(store, "open", "organisation", [{ terms: ["a"] }, { terms: ["a"] }]);
    await store.write((tx) => store.keywords.remove(tx, [gone]));
    expect(await lookupsOf(store, "ana").postings("a")).toEqual([{ id: kept, frequency: 1, term_count: 1 }]);
  });
});

describe("nearest", () => {
  /** Seeded unit vectors. `lean` pulls them towards the first axis, or pushes them from it. */
  function unitVectors(seed, count, dimensions, lean = 0) {
    const numbers = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { seed, numRuns: count * dimensions });
    return Array.from({ length: count }, (_, index) => {
      const values = numbers.slice(index * dimensions, (index + 1) * dimensions);
      values[0] += 1000 * lean;
      const length = Math.hypot(...values);
      return Float32Array.from(values, (value) => value / length);
    });
  }

  async function storeVectors(store, model, source, audience, vectors, copies = 1) {
    const keyed = vectors.map((vector, index) => ({ key: `${source}-${index}`, vector }));
    const passages = Array(copies).fill(keyed).flat();
    const ids = await storePassages(store, source, audience, passages);
    await store.vectors.add(model, keyed);
    return passages.map(({ vector }, index) => ({ id: ids[index], vector }));
  }

  function trulyNearest(passages, query, limit) {
    return passages
      .map(({ id, vector }) => ({ id, similarity: vector.reduce((sum, value, at) => sum + value * query[at], 0) }))
      .sort((a, b) => b.similarity - a.similarity || a.id - b.id)
      .slice(0, limit)
      .map(({ id, similarity }) => ({ id, similarity: expect.closeTo(similarity, 4) }));
  }

  test("gives a full and correct page to callers who see much or little, when all the best are hidden", async () => {
    const store = await openTestStore();
    // Enough passages that PostgreSQL uses its index for Ana, tries it in vain for Cy, and passes it over for Bo.
    const seenBy = {
      ana: await storeVectors(store, "m", "many", ["ana"], unitVectors(1, 1500, 8), 7),
      bo: await storeVectors(store, "m", "few", ["bo"], unitVectors(2, 30, 8, -2)),
      cy: await storeVectors(store, "m", "copies", ["cy"], unitVectors(3, 30, 8, -2), 350),
    };
    await storeVectors(store, "m", "hidden", [], unitVectors(4, 600, 8, 5));

    for (const [name, passages] of Object.entries(seenBy)) {
      for (const query of unitVectors(5, 3, 8, 5)) {
        expect(await lookupsOf(store, name).nearest("m", query, 25)).toEqual(trulyNearest(passages, query, 25));
      }
    }
    expect(await lookupsOf(store, "nobody").nearest("m", unitVectors(5, 1, 8)[0], 25)).toEqual([]);
  });

  test("keeps models apart, whatever their names and lengths", async () => {
    const store = await openTestStore();
    const models = {
      'it\'s \\ a "model"; -- $1': 3,
      [`${"é".repeat(400)}a`]: 3072,
      [`${"é".repeat(400)}b`]: 4096,
      m: 3,
    };
    const stored = new Map();
    for (const [seed, [model, dimensions]] of Object.entries(models).entries()) {
      stored.set(model, await storeVectors(store, model, `s${seed}`, "organisation", unitVectors(seed, 5, dimensions)));
    }
    for (const [model, dimensions] of Object.entries(models)) {
      const [query] = unitVectors(9, 1, dimensions);
      const found = await lookupsOf(store, "ana").nearest(model, query, 10);
      expect(found).toEqual(trulyNearest(stored.get(model), query, 10));
    }
    expect(await lookupsOf(store, "ana").nearest("unknown", Float32Array.of(1, 0, 0), 10)).toEqual([]);
  });

  test("keeps the first vector of a key, also when writers meet on a new model", async () => {
    const store = await openTestStore();
    const [id] = await storePassages(store, "open", "organisation", [{ key: "k0" }]);
    const batch = (vector) => Array.from({ length: 50 }, (_, index) => ({ key: `k${index}`, vector }));
    const east = Float32Array.of(1, 0);
    await Promise.all(
      [batch(east), batch(east).reverse(), batch(east), []].map((rows) => store.vectors.add("m", rows)),
    );
    await store.vectors.add("m", batch(Float32Array.of(0, 1)));

    expect(await store.db.selectFrom("vectors").select("id").execute()).toHaveLength(50);
    expect(await lookupsOf(store, "ana").nearest("m", east, 5)).toEqual([{ id, similarity: 1 }]);
  });
});
