import { describe, expect, test } from "vitest";
import { drawsFrom } from "../../../bench/support/generated-text.ts";
import { person } from "../../../test/support/brain.ts";
import { openTestStore, storeLocation, storePassages } from "../../../test/support/store.ts";
import { createView } from "../../access/index.ts";

function lookupsOf(store, name) {
  const view = createView(store, person(name));
  return {
    nearest: (model, query, limit) => view.nearest(model, query, view.db.selectFrom("documents"), limit),
    lacksVectors: (model) => view.lacksVectors(model),
  };
}

describe("nearest", () => {
  /** Seeded unit vectors. `lean` pulls them towards the first axis, or pushes them from it. */
  function unitVectors(seed, count, dimensions, lean = 0) {
    const draw = drawsFrom(seed);
    return Array.from({ length: count }, () => {
      const values = Array.from({ length: dimensions }, () => 2 * draw() - 1);
      values[0] += lean;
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
      .map(({ id, vector }) => ({ id, score: vector.reduce((sum, value, at) => sum + value * query[at], 0) }))
      .sort((a, b) => b.score - a.score || a.id - b.id)
      .slice(0, limit)
      .map(({ id, score }) => ({ id, score: expect.closeTo(score, 4) }));
  }

  test("gives a full and correct page to callers who see much or little, when all the best are hidden", async () => {
    const store = await openTestStore();
    const seenBy = {
      ana: await storeVectors(store, "m", "many", ["ana"], unitVectors(1, 600, 8), 2),
      bo: await storeVectors(store, "m", "few", ["bo"], unitVectors(2, 30, 8, -2)),
      cy: await storeVectors(store, "m", "copies", ["cy"], unitVectors(3, 30, 8, -2), 40),
    };
    await storeVectors(store, "m", "hidden", [], unitVectors(4, 600, 8, 5));

    for (const [name, passages] of Object.entries(seenBy)) {
      for (const query of unitVectors(5, 3, 8, 5)) {
        expect(await lookupsOf(store, name).nearest("m", query, 25)).toEqual(trulyNearest(passages, query, 25));
      }
    }
    expect(await lookupsOf(store, "nobody").nearest("m", unitVectors(5, 1, 8)[0], 25)).toEqual([]);
  });

  // The second length fills neither its last byte of signs nor its last words.
  test.each([384, 203])(
    "finds the true ten of many vectors of %i numbers that all lean one way",
    async (dimensions) => {
      const store = await openTestStore();
      // As with E5 models, any two are much alike. Beneath that they fall into topics.
      const shared = unitVectors(1, 1, dimensions)[0];
      const topics = unitVectors(2, 150, dimensions);
      const onTopics = (seed, count) =>
        unitVectors(seed, count, dimensions).map((own, index) => {
          const values = own.map((value, at) => 3 * shared[at] + topics[index % topics.length][at] + value);
          const length = Math.hypot(...values);
          return values.map((value) => value / length);
        });
      const passages = await storeVectors(
        store,
        "m",
        "open",
        "organisation",
        onTopics(3, dimensions === 384 ? 6000 : 3000),
      );

      for (const query of onTopics(4, 8))
        expect(await lookupsOf(store, "ana").nearest("m", query, 10)).toEqual(trulyNearest(passages, query, 10));
    },
  );

  test("follows another process that adds and drops vectors", async () => {
    const location = await storeLocation();
    const [writer, reader] = [await openTestStore(location), await openTestStore(location)];
    const ana = lookupsOf(reader, "ana");
    const vectors = unitVectors(1, 600, 16);
    const first = await storeVectors(writer, "m", "first", "organisation", vectors);
    expect(await ana.nearest("m", vectors[7], 5)).toEqual(trulyNearest(first, vectors[7], 5));

    const gone = first.filter((_, index) => index % 7 === 0 || index < 256);
    await writer.write(async (tx) => {
      const ids = gone.map(({ id }) => id);
      await writer.keywords.remove(
        tx,
        await tx.deleteFrom("passages").where("id", "in", ids).returning("id").execute(),
      );
      await writer.vectors.dropUnused(
        tx,
        first.map((_, index) => `first-${index}`),
      );
    });
    const kept = first.filter((passage) => !gone.includes(passage));
    expect(await ana.nearest("m", vectors[7], 5)).toEqual(trulyNearest(kept, vectors[7], 5));
    expect(await ana.lacksVectors("m")).toBe(false);

    const [id] = await storePassages(writer, "back", "organisation", [{ key: "first-301" }]);
    expect(await ana.lacksVectors("m")).toBe(true);
    await writer.vectors.add("m", [{ key: "first-301", vector: vectors[301] }]);
    const all = [...kept, { id, vector: vectors[301] }];
    all.push(...(await storeVectors(writer, "m", "more", "organisation", unitVectors(2, 300, 16))));
    expect(await ana.nearest("m", vectors[301], 5)).toEqual(trulyNearest(all, vectors[301], 5));
    expect(await ana.lacksVectors("m")).toBe(false);
    expect(await reader.checkIntegrity()).toEqual([]);
  });

  test("says so when a model's vectors change their length", async () => {
    const store = await openTestStore();
    await storeVectors(store, "m", "open", "organisation", unitVectors(1, 3, 4));
    const [vector] = unitVectors(2, 1, 5);
    const refusal = /now gives vectors of 5 numbers.* have 4/;
    await expect(store.vectors.add("m", [{ key: "new", vector }])).rejects.toThrow(refusal);
    await expect(lookupsOf(store, "ana").nearest("m", vector, 3)).rejects.toThrow(refusal);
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
    expect(await lookupsOf(store, "ana").nearest("m", east, 5)).toEqual([{ id, score: 1 }]);
  });
});
