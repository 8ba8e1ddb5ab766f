import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ADAPTERS } from "../bench/graph/adapters/index.ts";
import { linkAccuracy } from "../bench/graph/link-accuracy.ts";
import { canonicalQueries, readQueries, scaffoldQuery } from "../bench/graph/queries/query.ts";
import { explorerHtml } from "../bench/graph/report/explorer.ts";
import { runBenchmark } from "../bench/graph/run-benchmark.ts";
import { DEFAULT_WORLD, generateWorld } from "../bench/graph/world/generate-world.ts";
import { loadWorld } from "../bench/graph/world/world.ts";
import { scratchFolder, writeFiles } from "./support/brain.ts";

const small = generateWorld({ seed: 3, companies: 2 });

describe("the graph benchmark", () => {
  it("generates the same world from a seed, with distinct pages at any size", () => {
    expect(generateWorld({ seed: 3, companies: 2 })).toEqual(small);
    expect(generateWorld({ seed: 4, companies: 2 }).pages).not.toEqual(small.pages);
    expect(new Set(generateWorld({ seed: 1, companies: 200 }).pages.map(({ slug }) => slug)).size).toBe(2400);
  });

  it("hands adapters shuffled raw pages only, and scores both precisions", async () => {
    const received = [];
    const index = async (pages) => {
      received.push(pages);
      const answers = received.length === 1 ? ["right", "wrong"] : ["right"];
      return { search: async () => answers };
    };
    const queries = [{ tier: "fuzzy", question: "?", gold: ["right", "other"] }];
    const { rows } = await runBenchmark({ world: small, queries, adapters: [{ name: "spy", index }], runs: 2 });
    expect(new Set(received.flat().flatMap(Object.keys))).toEqual(new Set(["slug", "markdown"]));
    expect(JSON.stringify(received)).not.toMatch(/_facts|"employees/);
    expect(received[0]).not.toEqual(received[1]);
    expect(rows[0]).toMatchObject({
      precision_returned: { mean: 0.75, deviation: 0.3536 },
      precision_fixed: { mean: 0.2, deviation: 0 },
      recall: { mean: 0.5, deviation: 0 },
    });
  });

  it("runs all four adapters, and the graph leads", async () => {
    vi.stubEnv("ONRECORD_EMBEDDER", "hash");
    vi.stubEnv("ONRECORD_VECTOR_CACHE", scratchFolder());
    onTestFinished(() => vi.unstubAllEnvs());
    const { rows, links } = await runBenchmark({
      world: small,
      queries: canonicalQueries(small),
      adapters: ADAPTERS,
      runs: 1,
    });
    const [ours, ...others] = rows.toReversed();
    expect(others.map(({ adapter }) => adapter)).toEqual(["hybrid", "vector", "bm25"]);
    for (const other of others)
      expect(ours.precision_returned.mean).toBeGreaterThan(other.precision_returned.mean + 0.3);
    expect(links.onrecord.confusion.reports_to.reports_to).toBeGreaterThan(0);
  }, 60_000);

  it("counts confused, missed and invented links", () => {
    const link = (subject, type) => ({ subject, type, object: "o" });
    const gold = [link("a", "advises"), link("b", "advises"), link("c", "owns")];
    const { confusion, types } = linkAccuracy(gold, [link("a", "advises"), link("b", "owns"), link("d", "owns")]);
    expect(confusion).toEqual({ advises: { advises: 1, owns: 1 }, owns: { "(none)": 1 }, "(none)": { owns: 1 } });
    expect(types[0]).toMatchObject({ type: "advises", precision: 1, recall: 0.5 });
  });

  it("accepts the shipped queries, and names the line and fault of bad ones", async () => {
    const shipped = ["fuzzy", "outsider"].map((tier) =>
      join(import.meta.dirname, `../bench/graph/queries/${tier}.jsonl`),
    );
    expect(await readQueries(shipped, generateWorld(DEFAULT_WORLD))).toHaveLength(80);
    const good = JSON.parse(readFileSync(shipped[0], "utf8").split("\n")[0]);
    const bad = [{ question: "Who was there last year?" }, { id: "b", gold: ["people/nobody"] }];
    const lines = [...bad.map((change) => JSON.stringify({ ...good, ...change })), scaffoldQuery("fuzzy", "me")];
    const file = join(writeFiles({ "q.jsonl": lines.join("\r\n") }), "q.jsonl");
    await expect(readQueries([file], small)).rejects.toThrow(
      /:1: .*as_of_date\n.*:2: .*people\/nobody.*\n.*:3: question: fill/,
    );
  });

  it("loads a world from a folder and keeps its markup as text in the explorer", async () => {
    const markup = '"><script>alert(1)</script>';
    const page = {
      slug: "a/b",
      type: markup,
      title: markup,
      compiled_truth: `[${markup}](a/b) [x](javascript:y)`,
      timeline: [markup],
    };
    const html = explorerHtml(await loadWorld(writeFiles({ "b.json": JSON.stringify(page), "_ledger.json": "{}" })));
    expect(html).not.toMatch(/<script|href="[^#]/);
    expect(html).toContain('<a href="#a/b">&quot;&gt;&lt;script&gt;');
    const escaping = writeFiles({ "b.json": JSON.stringify({ ...page, slug: "../b" }) });
    await expect(loadWorld(escaping)).rejects.toThrow(/b.json is not a page/);
  });
});
