import { execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_MODELS } from "../../src/models/index.ts";
import { messageOf } from "../../src/text/errors.ts";
import { groupBy } from "../../src/text/lists.ts";
import { ADAPTERS } from "./adapters/index.ts";
import { canonicalQueries, type Query, readQueries, scaffoldQuery, TIERS } from "./queries/query.ts";
import { explorerHtml } from "./report/explorer.ts";
import { type Scorecard, scorecardMarkdown, toleranceOf } from "./report/scorecard.ts";
import { runBenchmark } from "./run-benchmark.ts";
import { DEFAULT_WORLD, generateWorld } from "./world/generate-world.ts";
import { loadWorld, type World } from "./world/world.ts";

interface Options {
  world?: string;
  seed: number;
  companies: number;
  out: string;
}

const RUNS = 5;
const SHIPPED_QUERIES = ["fuzzy", "outsider"].map((tier) => join(import.meta.dirname, "queries", `${tier}.jsonl`));

const program = new Command("bench:graph")
  .description("Measure what the graph adds to search")
  .configureHelp({ showGlobalOptions: true })
  .option("--world <folder>", "pages in BrainBench's format, in place of a generated world")
  .option("--seed <number>", "of the generated world", positive, DEFAULT_WORLD.seed)
  .option("--companies <count>", "its size, at twelve pages each", positive, DEFAULT_WORLD.companies)
  .option("--out <folder>", "where files are written", join(import.meta.dirname, "output"));

program
  .command("run", { isDefault: true })
  .description("score the adapters, and write the scorecards and the explorer")
  .option("--quick", `one run in place of ${RUNS}`)
  .option("--queries <files...>", "query files, besides the canonical queries")
  .addOption(new Option("--adapters <names...>", "only these").choices(ADAPTERS.map(({ name }) => name)))
  .action(async (options: { quick?: true; queries?: string[]; adapters?: string[] }) => {
    const world = await chosenWorld();
    const queries = [...canonicalQueries(world), ...(await readQueries(options.queries ?? shippedQueries(), world))];
    if (queries.length === 0) throw new Error("There is nothing to ask. Give the pages _facts, or add --queries.");
    const runs = options.quick ? 1 : RUNS;
    const adapters = ADAPTERS.filter(({ name }) => options.adapters?.includes(name) ?? true);
    const onRun = (name: string, run: number): void => console.error(`${name}: run ${run} of ${runs}`);
    const results = await runBenchmark({ world, queries, adapters, runs, onRun });
    const tiers = [...groupBy(queries, ({ tier }) => tier)];
    const card: Scorecard = {
      commit: commit(),
      world: world.name,
      pages: world.pages.length,
      embedder: process.env.ONRECORD_EMBEDDER || DEFAULT_MODELS.embedder,
      runs,
      tolerance: toleranceOf(results),
      authors: Object.fromEntries(tiers.map(([tier, own]) => [tier, [...new Set(own.map(({ author }) => author))]])),
      ...results,
    };
    console.log(scorecardMarkdown(card));
    await save("scorecard.md", scorecardMarkdown(card));
    await save("scorecard.json", `${JSON.stringify(card, null, 2)}\n`);
    await save("explorer.html", explorerHtml(world));
  });

program
  .command("validate")
  .description("check query files against the world")
  .argument("[files...]", "by default, those that ship")
  .action(async (files: string[]) => {
    const queries = await readQueries(files.length > 0 ? files : SHIPPED_QUERIES, await chosenWorld());
    console.log(`${queries.length} queries are valid.`);
  });

program
  .command("new-query")
  .description("print a query to fill in")
  .addOption(new Option("--tier <tier>").choices(TIERS).default("outsider"))
  .option("--author <name>")
  .action(({ tier, author }: { tier: Query["tier"]; author?: string }) => console.log(scaffoldQuery(tier, author)));

program
  .command("explore")
  .description("write the world as one HTML file")
  .action(async () => save("explorer.html", explorerHtml(await chosenWorld())));

function positive(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(text);
}

async function chosenWorld(): Promise<World> {
  const { world, seed, companies } = program.opts<Options>();
  return world === undefined ? generateWorld({ seed, companies }) : loadWorld(world);
}

/** Their gold pages hold for the default world only. */
function shippedQueries(): string[] {
  const { world, seed, companies } = program.opts<Options>();
  return world === undefined && seed === DEFAULT_WORLD.seed && companies === DEFAULT_WORLD.companies
    ? SHIPPED_QUERIES
    : [];
}

function commit(): string {
  try {
    const options = { cwd: import.meta.dirname, encoding: "utf8", stdio: "pipe" } as const;
    return execFileSync("git", ["describe", "--always", "--dirty", "--abbrev=12"], options).trim();
  } catch {
    return "unknown (not a git checkout)";
  }
}

async function save(name: string, content: string): Promise<void> {
  const { out } = program.opts<Options>();
  await mkdir(out, { recursive: true });
  await writeFile(join(out, name), content);
  console.error(`Wrote ${join(out, name)}`);
}

await program.parseAsync().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
