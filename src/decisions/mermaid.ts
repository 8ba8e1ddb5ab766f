import type { z } from "zod";
import { type edgeSchema, placeOf, type recordSchema } from "./actions/shapes.ts";

/** Mermaid reads quotes, markup and `#` inside a label, so all but plain characters go as entity codes. */
const label = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N} .,()'/-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;

export function toMermaid(
  records: readonly z.infer<typeof recordSchema>[],
  edges: readonly z.infer<typeof edgeSchema>[],
): string {
  const nodes = new Map(records.map((record, index) => [placeOf(record), `r${index}`]));
  const boxes = records.flatMap(({ id, title, status, in_force, missing_successors }, index) => [
    `r${index}[${label(`${/^\S*\s?\d/.test(title) ? title : `${id} ${title}`} (${status})`)}]${in_force ? "" : ":::out"}`,
    ...missing_successors.map(
      (name, gap) => `g${index}_${gap}[${label(`${name} (not on record)`)}]:::out -.->|supersedes| r${index}`,
    ),
  ]);
  const arrows = edges.map(
    ({ from, to, type, effective }) =>
      `${nodes.get(from)} ${effective ? "-->" : "-.->"}|${type.replaceAll("_", " ")}| ${nodes.get(to)}`,
  );
  return ["flowchart RL", ...boxes, ...arrows, "classDef out stroke-dasharray: 4 4"].join("\n  ");
}
