import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { newBrain, openBrainAt, person } from "./support/brain.ts";

const paths = ({ results }) => results.map((result) => result.path);
const numbered = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, n) => entry(n)));

test("a result is readable text with a citation, each lane's rank and the lanes' status", async () => {
  const brain = await newBrain();
  const page = `---\ntitle: Leave\nkeywords: [holiday]\ndate: 2025-01-02\n---\n\n## Carrying over\n\nAsk in {% channel "people-ops" %} about [**carrying** days](/x).\n<!-- hiddenword -->\n`;
  await brain.add({ "hr/leave.md": page, "other.md": "Printers are upstairs." });
  const found = await brain.call("search", { query: "carried days" });
  expect(found.results[0]).toMatchObject({
    source: "docs",
    path: "hr/leave.md",
    lines: [7, 9],
    citation: "docs:hr/leave.md#L7-L9",
    title: "Leave",
    date: "2025-01-02",
    text: "Ask in people-ops about carrying days.",
    ranks: { keyword: 1, vector: 1 },
  });
  expect(found).toMatchObject({
    entities: [],
    lanes: {
      vector: { status: "ok", model: "hash:256" },
      identifier: { status: "skipped" },
      rerank: { status: "off" },
    },
  });
  expect(paths(await brain.call("search", { query: "holiday", mode: "keyword" }))).toEqual(["hr/leave.md"]);
  expect(paths(await brain.call("search", { query: "hiddenword", mode: "keyword" }))).toEqual([]);
});

test("accents fold, and Chinese and Japanese are found by their words", async () => {
  const brain = await newBrain();
  await brain.add({
    "fr.md": "Le café de la Straße est à Zürich.".normalize("NFD"),
    "zh.md": "员工每年有十五天带薪年假。",
    "ja.md": "経費の精算はﾎﾟｰﾀﾙから申請してください。",
    "it.md": "To be or not to be.",
  });
  const first = async (query) => paths(await brain.call("search", { query, mode: "keyword" }))[0];
  for (const query of ["cafe", "CAFÉ", "zurich", "strasse"]) expect(await first(query)).toBe("fr.md");
  for (const query of ["年假", "年假有多少天？"]) expect(await first(query)).toBe("zh.md");
  for (const query of ["経費精算", "ポータル"]) expect(await first(query)).toBe("ja.md");
  expect(await first("to be or not")).toBe("it.md");
});

test("no query is a syntax error", async () => {
  const brain = await newBrain();
  await brain.add({ "a.md": "Otters swim near the weir." });
  const syntax = fc.constantFrom(
    '"',
    "'",
    "*",
    "(",
    ")",
    " AND ",
    " NEAR(",
    "-",
    ":",
    "^",
    "\\",
    "%",
    "_",
    "\0",
    "a_b",
    "$1",
    "?",
    "\ud800",
  );
  const queries = fc.array(fc.oneof(syntax, fc.string({ unit: "binary", maxLength: 4 })), { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(queries, async (parts) => {
      expect(paths(await brain.call("search", { query: `otters ${parts.join("")}` }))).toEqual(["a.md"]);
      await brain.call("search", { query: parts.join("") });
    }),
    { seed: 2, numRuns: 60 },
  );
});

describe("the identifier lane", () => {
  const files = {
    "code/scheduler.md": "# Shifts\n\n## swap_scheduler\n\nMoves a shift between two people.",
    "notes.md": "We swap the scheduler often. A scheduler swap is a swap of the scheduler.",
    "pricing.py.md": "# Fees\n\nHow fees are worked out.",
    "log/DEC-0054-queues.md": "# Queues\n\nOne queue for each tenant.",
    "log/DEC-0055-caches.md": "# Caches\n\nNo shared caches.",
  };

  test("matches names and paths exactly or nearly", async () => {
    const brain = await newBrain();
    await brain.add(files);
    const expected = {
      swap_scheduler: "code/scheduler.md",
      SwapScheduler: "code/scheduler.md",
      swap_schedular: "code/scheduler.md",
      "pricing.py": "pricing.py.md",
      "what does DEC-54 say": "log/DEC-0054-queues.md",
    };
    for (const [query, path] of Object.entries(expected)) {
      const { results } = await brain.call("search", { query, mode: "keyword" });
      expect(results[0], query).toMatchObject({ path, ranks: { identifier: 1 } });
    }
  });

  test("stays out of plain questions, and takes no number for its neighbour", async () => {
    const brain = await newBrain();
    await brain.add(files);
    expect((await brain.call("search", { query: "how do I swap a shift?" })).lanes.identifier.status).toBe("skipped");
    const { results } = await brain.call("search", { query: "DEC-0056" });
    expect(results.filter(({ ranks }) => ranks.identifier)).toEqual([]);
  });
});

test("filters and audiences apply before the cut", async () => {
  const brain = await newBrain();
  const loud = numbered(130, (n) => [`loud/${n}.md`, `---\ndate: 2024-01-01\n---\nBudget budget ${n}.`]);
  const quiet = numbered(12, (n) => [
    `q_%/${n}.md`,
    `---\ndate: 2020-06-01\n---\nPage ${n} is long and names the budget only once.`,
  ]);
  await brain.add({ ...loud, "qxy/a.md": "Budget, undated." }, { name: "board", audience: ["group:board"] });
  await brain.add(quiet, { name: "wiki" });

  const searches = [
    ...[{ source: "wiki" }, { path: "q_%" }, { path: "q_*/*.md" }, { until: "2020-06-01" }].map((filter) => [
      brain.call,
      filter,
    ]),
    [brain.as(person("ada")), {}],
  ];
  for (const [call, filter] of searches) {
    for (const mode of ["keyword", "hybrid"]) {
      const { results } = await call("search", { query: "budget", mode, ...filter });
      expect(results.map(({ source }) => source)).toEqual(Array(10).fill("wiki"));
    }
  }
  expect(paths(await brain.call("search", { query: "budget", since: "2024-01-02" }))).toEqual([]);
  await expect(brain.call("search", { query: "x", since: "01/02/2024" })).rejects.toThrow(/YYYY-MM-DD/);
  await expect(brain.call("search", { query: "x", source: "nope" })).rejects.toThrow(/board, wiki/);
});

test("copies of a passage are one result, and do not crowd out the rest", async () => {
  const brain = await newBrain();
  const notice = "Fire drill: leave by the nearest stairs, meet at the oak, and wait for the fire warden's word.";
  await brain.add({
    ...numbered(120, (n) => [`copy${n}.md`, notice]),
    "z.md": `One mention of fire among ${"many ".repeat(30)}words.`,
  });
  const { results } = await brain.call("search", { query: "fire", mode: "keyword" });
  expect(results).toHaveLength(2);
  expect(results[0].duplicates).toHaveLength(5);
  expect(results[1].path).toBe("z.md");
});

test("a page marked outdated says so, and yields to a current one", async () => {
  const brain = await newBrain();
  await brain.add({
    "old.md": "---\noutdated: true\n---\nParking parking is free.",
    "new.md": "Parking now costs 4 euros a day.",
  });
  const { results } = await brain.call("search", { query: "parking", mode: "keyword" });
  expect(results).toMatchObject([
    { path: "new.md", outdated: false },
    { path: "old.md", outdated: true, notices: ["marked outdated"] },
  ]);
});

test("after a change of embedder, search keeps working, says so, and a sync catches up", async () => {
  const brain = await newBrain({ ONRECORD_EMBEDDER: "" });
  const other = await openBrainAt(brain.env);
  await brain.call("settings_update", { embedder: "hash:64" });
  await brain.add({ "a.md": "Otters swim." });
  await brain.call("settings_update", { embedder: "hash:32" });
  const before = await other.call("search", { query: "otters" });
  expect(paths(before)).toEqual(["a.md"]);
  expect(before.lanes.vector).toMatchObject({ status: "partial", model: "hash:32" });

  await brain.call("source_sync", { source: "docs" });
  expect(await other.call("search", { query: "otters" })).toMatchObject({
    results: [{ ranks: { vector: 1 } }],
    lanes: { vector: { status: "ok" } },
  });
  await expect(brain.call("settings_update", { embedder: "minilm" })).rejects.toThrow(/local:ORG\/NAME/);
});
