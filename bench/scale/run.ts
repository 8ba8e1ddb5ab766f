// Grows one brain of generated text tenfold at a time, and measures import and search at each size.
import { parseArgs } from "node:util";
import { databaseKind, withScratch } from "../support/scratch.ts";
import { table } from "../support/table.ts";
import { grow, type Step } from "./grow.ts";

const { values } = parseArgs({
  options: {
    database: { type: "string", default: "sqlite" },
    passages: { type: "string", default: "10000,100000,1000000" },
  },
});
const sizes = values.passages.split(",").map(Number);
if (!sizes.every((size, index) => size >= 2000 && size > (sizes[index - 1] ?? 0)))
  throw new Error("--passages takes rising sizes of 2000 or more, such as 10000,100000.");

const steps: Step[] = [];
await withScratch(databaseKind(values.database), async (scratch) => {
  for await (const step of grow(scratch, sizes)) {
    steps.push(step);
    console.error(JSON.stringify(step));
  }
});

const row = (label: string, pick: (step: Step) => number, showsGrowth = false): string[] => [
  label,
  ...steps.map((step, index) => {
    const [figure, earlier] = [pick(step), steps[index - 1]];
    const growth = showsGrowth && earlier ? ` (${(figure / pick(earlier)).toFixed(1)}x)` : "";
    return `${figure.toFixed(figure < 100 ? 1 : 0)}${growth}`;
  }),
];
console.log(
  table(
    [`Passages, on ${values.database}`, ...sizes.map((size) => size.toLocaleString("en"))],
    [
      row("Import of text, µs for each new passage", (step) => step.textMicroseconds, true),
      row("Vectors, µs for each new passage", (step) => step.vectorMicroseconds, true),
      row("Hybrid search, median ms", (step) => step.hybrid.median, true),
      row("Hybrid search, 95th percentile ms", (step) => step.hybrid.p95),
      row("The same for a caller who sees 1%, median ms", (step) => step.narrow.median, true),
      row("The same, 95th percentile ms", (step) => step.narrow.p95),
      row("Keyword search, median ms", (step) => step.keyword.median, true),
      row("A server's first hybrid search, ms", (step) => step.firstMilliseconds),
      row("Peak memory of `add`, MB", (step) => step.importMegabytes),
      row("Peak memory of `serve`, MB", (step) => step.serverMegabytes),
    ],
  ),
);
