// Imports generated text into brains of several sizes, and searches them side by side.
import { parseArgs } from "node:util";
import { PASSAGES_PER_DOCUMENT } from "../support/generated-text.ts";
import { databaseKind, withEach, withScratch } from "../support/scratch.ts";
import { table, withGrowth } from "../support/table.ts";
import { type GeneratedBrain, generateBrain } from "./generated-brain.ts";
import { type Latency, timeSearches } from "./time-searches.ts";

const { values } = parseArgs({
  options: {
    database: { type: "string", default: "sqlite" },
    passages: { type: "string", default: "10000,100000,1000000" },
  },
});
const sizes = values.passages.split(",").map(Number);
if (!sizes.every((size) => size >= 2000 && size % PASSAGES_PER_DOCUMENT === 0))
  throw new Error(`--passages takes multiples of ${PASSAGES_PER_DOCUMENT} from 2000 up, such as 10000,100000.`);

function withBrain<T>(passages: number, work: (brain: GeneratedBrain) => Promise<T>): Promise<T> {
  return withScratch(databaseKind(values.database), async (scratch) => {
    const brain = await generateBrain(scratch, passages);
    console.error(`Imported ${passages} passages: ${JSON.stringify(brain.cost)}`);
    return work(brain);
  });
}

const { costs, hybrid, narrow, keyword, megabytes } = await withEach(
  sizes,
  withBrain,
  async (brains: GeneratedBrain[]) => ({
    costs: brains.map(({ cost }) => cost),
    ...(await timeSearches(brains)),
  }),
);

const medians = (series: Latency[]): string[] => withGrowth(series.map(({ median }) => median));
const tails = (series: Latency[]): number[] => series.map(({ p95 }) => Math.round(p95));
console.log(
  table(
    [`Passages, on ${values.database}`, ...sizes.map((size) => size.toLocaleString("en"))],
    [
      ["Import of text, µs a passage", ...withGrowth(costs.map(({ text }) => text))],
      ["Vectors, µs a passage", ...withGrowth(costs.map(({ vectors }) => vectors))],
      ["Hybrid search, median ms", ...medians(hybrid)],
      ["Hybrid search, 95th percentile ms", ...tails(hybrid)],
      ["The same for a caller who sees 1%, median ms", ...medians(narrow)],
      ["The same, 95th percentile ms", ...tails(narrow)],
      ["Keyword search, median ms", ...medians(keyword)],
      ["A server's first hybrid search, ms", ...hybrid.map(({ first }) => Math.round(first))],
      ["Peak memory of `add`, MB", ...costs.map((cost) => Math.round(cost.megabytes))],
      ["Peak memory of `serve`, MB", ...megabytes.map(Math.round)],
    ],
  ),
);
