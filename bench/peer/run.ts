// Onrecord with its models off beside qmd in keyword mode. docs/performance.md has the method and the figures.
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { withScratch } from "../support/scratch.ts";
import { table } from "../support/table.ts";
import { median } from "../support/timing.ts";
import { type Contender, onrecord, qmd } from "./contenders.ts";
import { copyCorpus, drawQueries } from "./corpus.ts";
import { Trial, type Usage } from "./trial.ts";

const USAGE =
  "Usage: npm run bench -- peer --corpus FOLDER --qmd PROGRAM [--qmd-node NODE] [--rounds 5] [--files COUNT]";
const EACH_ROUND = { updates: 3, cold: 5, warmUp: 20, warm: 60 };
const MEASURES = {
  import: { label: "Import until searchable (ms)", target: 1.5 },
  update: { label: "Re-import, nothing changed (ms)", target: 1 },
  cold: { label: "Cold keyword search, command line (ms)", target: 0.7 },
  warm: { label: "Warm keyword search, MCP (ms)", target: 0.5 },
  memory: { label: "Peak memory (MB)", target: 2 },
  importCpu: { label: "CPU time of the import (ms)", target: undefined },
};

type Samples = Record<keyof typeof MEASURES, number[]>;
interface Side {
  contender: Contender;
  samples: Samples;
}

const text = { type: "string" } as const;
const count = z.coerce.number().int().min(1);
const { data: options } = z
  .object({
    corpus: z.string(),
    qmd: z.string(),
    "qmd-node": z.string().default(process.execPath),
    rounds: count.default(5),
    files: count.default(Number.MAX_SAFE_INTEGER),
  })
  .safeParse(parseArgs({ options: { corpus: text, qmd: text, "qmd-node": text, rounds: text, files: text } }).values);
if (!options) {
  console.error(USAGE);
  process.exit(2);
}

/** Both sides take each step in turn, so that a change in the machine's speed meets both. */
async function runRound(sides: Side[], state: string, corpus: string, files: number, queries: string[]): Promise<void> {
  const turns = sides.map(({ contender, samples }) => {
    const used: Usage[] = [];
    return { samples, used, trial: new Trial(contender, join(state, contender.name)) };
  });
  const measure = async (name: keyof Samples, step: (trial: Trial) => ReturnType<Trial["add"]>): Promise<void> => {
    for (const { samples, used, trial } of turns) {
      const { ms, ...usage } = await step(trial);
      samples[name].push(ms);
      used.push(usage);
      if (name === "import") samples.importCpu.push(usage.cpuSeconds * 1000);
    }
  };
  await measure("import", (trial) => trial.add(corpus, files));
  for (let update = 0; update < EACH_ROUND.updates; update++) await measure("update", (trial) => trial.update(files));
  for (const query of queries.slice(0, EACH_ROUND.cold)) await measure("cold", (trial) => trial.search(query));

  const served = await Promise.all(turns.map(async (turn) => ({ ...turn, session: await turn.trial.serve() })));
  try {
    for (const [index, query] of queries.slice(EACH_ROUND.cold).entries()) {
      for (const { samples, session } of served) {
        const ms = await session.search(query);
        if (index >= EACH_ROUND.warmUp) samples.warm.push(ms);
      }
    }
  } finally {
    await Promise.all(served.map(async ({ used, session }) => used.push(await session.close())));
  }
  for (const { samples, used } of turns) samples.memory.push(Math.max(...used.map(({ megabytes }) => megabytes)));
}

function sideOf(contender: Contender): Side {
  return { contender, samples: { import: [], update: [], cold: [], warm: [], memory: [], importCpu: [] } };
}

function describe({ contender: { name, node, program } }: Side): string {
  const version = (...args: string[]): string =>
    execFileSync(node, [...args, "--version"], { encoding: "utf8" }).trim();
  return `${name} ${/\d[\d.]+/.exec(version(program))?.[0]} on Node ${version()}`;
}

const [ours, theirs] = [sideOf(onrecord), sideOf(qmd(options["qmd-node"], resolve(options.qmd)))];
await withScratch("sqlite", async ({ folder }) => {
  const corpus = join(folder, "corpus");
  const files = await copyCorpus(options.corpus, corpus, options.files);
  const perRound = EACH_ROUND.cold + EACH_ROUND.warmUp + EACH_ROUND.warm;
  const queries = drawQueries(files, perRound * options.rounds);
  console.log(`${describe(ours)}; ${describe(theirs)}; ${availableParallelism()} cores.`);
  console.log(`${files.length} files; medians over ${options.rounds} rounds.\n`);
  for (let round = 0; round < options.rounds; round++) {
    const sides = round % 2 === 0 ? [ours, theirs] : [theirs, ours];
    await runRound(sides, join(folder, `round-${round}`), corpus, files.length, queries.splice(0, perRound));
  }
});

const figures = ({ samples }: Side): Map<string, number> =>
  new Map(Object.entries(samples).map(([name, values]) => [name, median(values)]));
const rows = Object.entries(MEASURES).map(([name, { label, target }]) => {
  const [own = Number.NaN, peer = Number.NaN] = [ours, theirs].map((side) => figures(side).get(name));
  const shown = [own, peer].map((figure) => figure.toFixed(figure < 100 ? 1 : 0));
  const verdict = target ? [`≤ ${target}`, own / peer <= target ? "yes" : "no"] : ["", ""];
  return [label, ...shown, (own / peer).toFixed(2), ...verdict];
});
console.log(table(["Measure", "Onrecord", "qmd", "Ratio", "Target", "Met"], rows));
