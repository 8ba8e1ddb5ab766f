import { type LinkAccuracy, NO_LINK } from "../link-accuracy.ts";
import type { Results, Spread } from "../run-benchmark.ts";

/** Vectors differ in their last digits between processors, which can swap near ties. */
const LEAST_TOLERANCE = 0.02;

export interface Scorecard extends Results {
  commit: string;
  world: string;
  pages: number;
  embedder: string;
  runs: number;
  /** Who wrote each tier's queries. */
  authors: Record<string, string[]>;
  /** A rerun of this commit should give means within this of these. */
  tolerance: number;
}

export function toleranceOf({ rows }: Results): number {
  const deviations = rows.flatMap((row) =>
    [row.precision_returned, row.precision_fixed, row.recall].map(({ deviation }) => deviation),
  );
  return Number(Math.max(LEAST_TOLERANCE, 3 * Math.max(...deviations)).toFixed(3));
}

export function scorecardMarkdown(card: Scorecard): string {
  const spread = ({ mean, deviation }: Spread): string =>
    `${mean.toFixed(3)}${card.runs > 1 ? ` ± ${deviation.toFixed(3)}` : ""}`;
  const tiers = Object.entries(card.authors).flatMap(([tier, authors]) => {
    const rows = card.rows.filter((row) => row.tier === tier);
    return [
      `## Tier: ${tier}`,
      `${rows[0]?.queries} queries. Author: ${plain(authors.join("; "))}.`,
      table(
        ["Adapter", "P@5 of returned", "P@5 of five", "R@5"],
        rows.map((row) => [
          row.adapter,
          spread(row.precision_returned),
          spread(row.precision_fixed),
          spread(row.recall),
        ]),
      ),
    ];
  });
  const facts = [
    `World: ${plain(card.world)}, ${card.pages} pages`,
    `Commit: ${card.commit}`,
    `Embedder: ${plain(card.embedder)}`,
    `Runs: ${card.runs}${card.runs > 1 ? " (mean ± standard deviation over page orders)" : ""}`,
    `A rerun should agree within ${card.tolerance}`,
  ];
  const links = Object.entries(card.links).flatMap(([adapter, accuracy]) => linkSection(adapter, accuracy));
  return `${["# Graph benchmark", facts.map((fact) => `- ${fact}`).join("\n"), ...tiers, ...links].join("\n\n")}\n`;
}

function linkSection(adapter: string, { types, confusion }: LinkAccuracy): string[] {
  const names = [...types.map(({ type }) => type), NO_LINK];
  return [
    `## Link types: ${plain(adapter)}`,
    table(
      ["Type", "In the key", "Found", "Precision", "Recall"],
      types.map(({ type, gold, found, precision, recall }) => [
        type,
        gold,
        found,
        precision.toFixed(3),
        recall.toFixed(3),
      ]),
    ),
    table(
      ["In the key ↓, found →", ...names],
      names.map((wanted) => [wanted, ...names.map((got) => confusion[wanted]?.[got] ?? 0)]),
    ),
  ];
}

function table(header: string[], rows: (string | number)[][]): string {
  return [header, header.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => plain(String(cell))).join(" | ")} |`)
    .join("\n");
}

function plain(text: string): string {
  return text.replace(/[\\|<>[\]*`]/g, "\\$&").replace(/\s+/g, " ");
}
