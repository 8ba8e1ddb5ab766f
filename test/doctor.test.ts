import { expect, test, vi } from "vitest";
import { newBrain, openBrainAt, writeFiles } from "./support/brain.ts";
import { startFakeEmbeddingsApi } from "./support/fake-embeddings-api.ts";
import { openTestStore } from "./support/store.ts";

const checkOf = async (brain, name, input = {}) =>
  (await brain.call("doctor", input)).checks.find((check) => check.name === name);
const search = (brain, input) => brain.call("search", { query: "annual leave", ...input });

test("doctor finds damage to each part of the search index, and a rebuild restores every result", async () => {
  const brain = await newBrain();
  // Enough passages to fill a block of vectors.
  const rooms = Array.from({ length: 260 }, (_, at) => `## Room ${at}\n\nLeave the key to room ${at} here.\n`).join(
    "\n",
  );
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2025-03-01") });
  const path = writeFiles({ "leave.md": "# Leave\n\nAnnual leave is 25 days.\n", "rooms.md": rooms });
  await brain.call("add_folder", { path }).finally(() => vi.useRealTimers());
  writeFiles({ "leave.md": "# Leave\n\nAnnual leave is 30 days.\n" }, path);
  await brain.call("source_sync", { source: "docs" });
  const results = async () =>
    Promise.all(
      [{ mode: "hybrid" }, { mode: "keyword", as_of: "2025-06-01" }].map(
        async (input) => (await search(brain, input)).results,
      ),
    );
  const before = await results();
  expect(before.map(([{ text }]) => text)).toEqual(["Annual leave is 30 days.", "Annual leave is 25 days."]);

  const store = await openTestStore({ home: brain.env.ONRECORD_HOME, databaseUrl: brain.env.ONRECORD_DATABASE_URL });
  const noise = Buffer.alloc(64, 7);
  const onePassage = store.db.selectFrom("passages").select("id").limit(1);
  for (const [damage, finding, stopsSearch] of [
    [(tx) => tx.updateTable("index_postings").set({ block: noise }), "keyword index", true],
    [(tx) => tx.insertInto("index_removals").columns(["passage_id"]).expression(onePassage), "keyword index holds"],
    [(tx) => tx.updateTable("index_segments").set({ header: noise }), "keyword index"],
    [(tx) => tx.deleteFrom("index_segments").where("era", "=", "past"), "keyword index holds"],
    [(tx) => tx.updateTable("vector_blocks").set({ block: noise }), "vector index"],
  ]) {
    await store.write((tx) => damage(tx).execute());
    if (stopsSearch) await expect(search(brain)).rejects.toThrow(/index is damaged.*doctor --rebuild/);
    expect(await checkOf(brain, "database")).toMatchObject({
      status: "failed",
      detail: expect.stringMatching(`${finding}.*doctor --rebuild`),
    });
    expect(await checkOf(brain, "database", { rebuild: true })).toMatchObject({ status: "ok" });
    expect(await results()).toEqual(before);
  }
});

test("after a change of embedder, search says so until a sync, and going back costs nothing", async () => {
  const first = await newBrain();
  await first.add({ "leave.md": "Annual leave is 25 days." });
  const second = await openBrainAt({ ...first.env, ONRECORD_EMBEDDER: "hash:64" });
  const advice = expect.stringContaining("onrecord sync");
  expect(await search(second)).toMatchObject({
    results: [{ path: "leave.md" }],
    lanes: { vector: { status: "partial", reason: advice } },
  });
  expect(await checkOf(second, "vectors")).toMatchObject({ status: "warning", detail: advice });

  await second.call("source_sync", { source: "docs" });
  for (const brain of [second, first]) {
    expect(await search(brain)).toMatchObject({
      results: [{ ranks: { vector: 1 } }],
      lanes: { vector: { status: "ok" } },
    });
    expect(await checkOf(brain, "vectors")).toMatchObject({ status: "ok" });
  }
});

test("doctor notices another model under the old one's name", async () => {
  const script = [];
  const { baseUrl, requests } = await startFakeEmbeddingsApi(script);
  const brain = await newBrain({ ONRECORD_EMBEDDER: "openai-compatible:letters", ONRECORD_EMBEDDER_BASE_URL: baseUrl });
  await brain.add({ "leave.md": "Annual leave is 25 days." });
  expect(await checkOf(brain, "vectors")).toMatchObject({ status: "ok" });

  const embedding = Array.from({ length: 27 }, (_, at) => (at % 2) - 0.5);
  const otherModel = (response) => response.end(JSON.stringify({ data: [{ index: 0, embedding }] }));
  script.push(...Array(requests.length + 10).fill(otherModel));
  expect(await checkOf(brain, "vectors")).toMatchObject({
    status: "failed",
    detail: expect.stringContaining("no longer gives"),
  });
});
