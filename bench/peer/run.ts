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
import { type Measured, Trial } from "./trial.ts";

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
async function runRound(
  [first, second]: [Side, Side],
  state: string,
  corpus: string,
  files: number,
  queries: string[],
): Promise<void> {
  const turnOf = ({ contender, samples }: Side): { samples: Samples; peaks: number[]; trial: Trial } => ({
    samples,
    peaks: [],
    trial: new Trial(contender, join(state, contender.name)),
  });
  const turns = [turnOf(first), turnOf(second)] as const;
  const measure = async (name: keyof Samples, step: (trial: Trial) => Promise<Measured<number>>): Promise<void> => {
    for (const { samples, peaks, trial } of turns) {
      const { result: ms, cpuSeconds, megabytes } = await step(trial);
      samples[name].push(ms);
      peaks.push(megabytes);
      if (name === "import") samples.importCpu.push(cpuSeconds * 1000);
    }
  };
  await measure("import", (trial) => trial.add(corpus, files));
  for (let update = 0; update < EACH_ROUND.updates; update++) await measure("update", (trial) => trial.update(files));
  for (const query of queries.slice(0, EACH_ROUND.cold)) await measure("cold", (trial) => trial.search(query));

  const served = await turns[0].trial.serve((searchFirst) =>
    turns[1].trial.serve(async (searchSecond) => {
      for (const [index, query] of queries.slice(EACH_ROUND.cold).entries()) {
        const times = [await searchFirst(query), await searchSecond(query)] as const;
        if (index < EACH_ROUND.warmUp) continue;
        first.samples.warm.push(times[0]);
        second.samples.warm.push(times[1]);
      }
    }),
  );
  first.samples.memory.push(Math.max(...turns[0].peaks, served.megabytes));
  second.samples.memory.push(Math.max(...turns[1].peaks, served.result.megabytes));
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
    const sides: [Side, Side] = round % 2 === 0 ? [ours, theirs] : [theirs, ours];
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
