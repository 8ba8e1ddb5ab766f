import fc from "fast-check";
import { expect, test } from "vitest";
import { person } from "../../../test/support/brain.ts";
import { openTestStore, storeLocation, storePassages } from "../../../test/support/store.ts";
import { createView, setCircleGrants, storeAudience } from "../../access/index.ts";

const VOCABULARY = ["leave", "leav", "3_5", "休暇", "ёж", "null", "constructor", "0", "𠮷", "x".repeat(64)];

function search(store, name, terms, limit = 100_000) {
  const view = createView(store, person(name));
  return view.byKeywords(terms, view.db.selectFrom("documents"), limit);
}

/** BM25 as the textbook has it. */
function plainlyRanked(passages, terms, limit = Number.POSITIVE_INFINITY) {
  const average = passages.reduce((sum, passage) => sum + passage.terms.length, 0) / passages.length;
  const holders = terms.map((term) => passages.filter((passage) => passage.terms.includes(term)).length);
  const scoreOf = (held) =>
    terms.reduce((sum, term, index) => {
      const count = held.filter((other) => other === term).length;
      const rarity = Math.log(1 + (passages.length - holders[index] + 0.5) / (holders[index] + 0.5));
      return sum + (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * held.length) / average));
    }, 0);
  return passages
    .map(({ id, terms: held }) => ({ id, score: scoreOf(held) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.id - b.id)
    .slice(0, limit)
    .map(({ id, score }) => ({ id, score: expect.closeTo(score, 9) }));
}

async function stored(store, source, audience, texts) {
  const passages = texts.map((terms) => ({ terms }));
  const ids = await storePassages(store, source, audience, passages);
  return passages.map((passage, index) => ({ ...passage, id: ids[index] }));
}

function remove(store, passages) {
  const ids = passages.map(({ id }) => id);
  return store.write(async (tx) =>
    store.keywords.remove(tx, await tx.deleteFrom("passages").where("id", "in", ids).returning("id").execute()),
  );
}

const rowsOf = (store, table) => store.db.selectFrom(table).selectAll().execute();

test("ranks exactly, by what the caller sees alone, while other processes add, remove and merge", async () => {
  const location = await storeLocation();
  const [reader, ...writers] = [
    await openTestStore(location),
    await openTestStore(location),
    await openTestStore(location),
  ];
  const rare = fc.nat(3000).map((number) => `w${number}`);
  const text = fc.array(fc.oneof(fc.constantFrom(...VOCABULARY), rare), { maxLength: 60, size: "max" });
  const batches = fc.sample(fc.array(text, { minLength: 1, maxLength: 12 }), { seed: 3, numRuns: 30 });
  let open = await stored(reader, "long", "organisation", [Array(20_000).fill("leave")]);

  for (const [round, texts] of batches.entries()) {
    const [added] = await Promise.all([
      stored(writers[0], `open-${round}`, "organisation", texts),
      stored(writers[1], `hidden-${round}`, ["bo"], texts),
      search(reader, "bo", VOCABULARY),
    ]);
    open.push(...added);
    if (round % 4 === 3) {
      const gone = open.filter(({ id }) => id % 5 === round % 5);
      await remove(writers[1], gone);
      open = open.filter((passage) => !gone.includes(passage));
    }
    if (round === 20) await writers[0].eraseRemnants();
    const terms = [VOCABULARY[round % VOCABULARY.length], "lea", ...new Set(open.at(-1).terms.slice(0, 2))];
    expect(await search(reader, "ana", terms)).toEqual(plainlyRanked(open, terms));
    expect(await search(reader, "ana", terms, 3)).toEqual(plainlyRanked(open, terms, 3));
  }
  expect((await rowsOf(reader, "index_segments")).length).toBeLessThan(20);
  expect(await reader.checkIntegrity()).toEqual([]);
});

test("takes more passages in one write than a segment is built from, and keeps few removals", async () => {
  const store = await openTestStore();
  const texts = Array.from({ length: 17_000 }, (_, index) => ["same", `w${index % 4000}`]);
  const passages = await stored(store, "open", "organisation", texts);
  expect(await search(store, "ana", ["same", "w700"], 8)).toEqual(plainlyRanked(passages, ["same", "w700"], 8));

  await remove(store, passages.splice(0, 9000));
  expect(await rowsOf(store, "index_removals")).toEqual([]);
  expect(await search(store, "ana", ["same", "w700"], 8)).toEqual(plainlyRanked(passages, ["same", "w700"], 8));
});

test("after erasing, the index is as if a removed passage had never been there", async () => {
  const [store, twin] = [await openTestStore(), await openTestStore()];
  const [, gone] = await stored(store, "open", "organisation", [["kept"], ["secret", "kept"]]);
  await stored(twin, "open", "organisation", [["kept"]]);
  await remove(store, [gone]);
  await store.eraseRemnants();

  const bytesOf = async (of) => [
    (await rowsOf(of, "index_postings")).map(({ block }) => block),
    (await rowsOf(of, "index_segments")).map(({ header }) => header),
    await rowsOf(of, "index_removals"),
  ];
  expect(await bytesOf(store)).toEqual(await bytesOf(twin));
});

test("a write that fails leaves nothing in the index", async () => {
  const store = await openTestStore();
  const [kept] = await stored(store, "open", "organisation", [["a"]]);
  const failing = store.write(async (tx) => {
    await store.keywords.add(tx, "present", [{ id: 99, owner: 1, vectorKey: "", terms: ["a"] }]);
    await store.keywords.remove(tx, [kept]);
    throw new Error("changed my mind");
  });
  await expect(failing).rejects.toThrow("changed my mind");
  await stored(store, "other", "organisation", [["b"]]);
  expect((await search(store, "ana", ["a"])).map(({ id }) => id)).toEqual([kept.id]);
});

test("each change of who sees what reaches the next search", async () => {
  const store = await openTestStore();
  for (const source of ["one", "two", "three"]) await stored(store, source, [source], [["a"]]);
  const people = fc.subarray(["ana", "bo"]);
  const id = fc.integer({ min: 1, max: 3 });
  const deleted = fc.constantFrom(null, null, "2026-01-01");
  const change = (table, column, values) =>
    fc.tuple(id, values).map(([id, value]) => async (tx) => {
      const set = { [column]: Array.isArray(value) ? await storeAudience(tx, value) : value };
      await tx.updateTable(table).set(set).where("id", "=", id).execute();
    });
  const changes = fc.oneof(
    change("sources", "audience_id", fc.oneof(people, id)),
    change("sources", "owner", fc.constantFrom("ana", "owner")),
    change("sources", "deleted_at", deleted),
    change("documents", "audience_id", fc.oneof(people, id, fc.constant(null))),
    change("documents", "deleted_at", deleted),
    fc.tuple(id, people).map(
      ([id, only]) =>
        (tx) =>
          setCircleGrants(tx, id, { only }),
    ),
  );

  const outcomes = new Set();
  for (const apply of fc.sample(fc.noBias(changes), { seed: 5, numRuns: 120 })) {
    await store.write(apply);
    const seen = await createView(store, person("ana")).db.selectFrom("passages").select("id").orderBy("id").execute();
    expect((await search(store, "ana", ["a"])).map(({ id }) => ({ id }))).toEqual(seen);
    outcomes.add(JSON.stringify(seen));
  }
  expect(outcomes.size).toBeGreaterThan(3);
});
