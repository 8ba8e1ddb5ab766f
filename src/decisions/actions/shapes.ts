import { z } from "zod";
import { findSource, type View } from "../../access/index.ts";
import { asOfField, sourceField, standingSchema } from "../../action/index.ts";
import { formatCitation } from "../../text/citation.ts";
import type { DecisionLogs } from "../decision-logs.ts";
import { RELATIONS } from "../facts.ts";
import type { DecisionLog, DecisionRecord, Edge, Evidence } from "../log/model.ts";
import { standingOf } from "../standing.ts";

export const selectionFields = { source: sourceField.optional(), as_of: asOfField };

export const recordSchema = z.object({
  source: z.string(),
  path: z.string(),
  title: z.string(),
  date: z.string(),
  ...standingSchema.shape,
});

const evidenceSchema = z.object({ citation: z.string(), quote: z.string() });

export const edgeSchema = z.object({
  from: z.string().describe("The later record, as source:path"),
  type: z.enum(RELATIONS),
  to: z.string(),
  effective: z.boolean().describe("False when the later record never took force, or the link is part of a cycle"),
  evidence: z.array(evidenceSchema),
});

export const placeOf = ({ source, path }: Pick<DecisionRecord, "source" | "path">): string => `${source}:${path}`;

export function recordOf(record: DecisionRecord): z.infer<typeof recordSchema> {
  return {
    source: record.source,
    path: record.path,
    title: record.title.text,
    date: record.date,
    ...standingOf(record),
  };
}

export function citationOf({ record, lines }: Pick<Evidence, "record" | "lines">): string {
  return formatCitation({ ...record, lines });
}

export function edgeOf({ from, to, type, effective, evidence }: Edge): z.infer<typeof edgeSchema> {
  const quotes = evidence.map((said) => ({ citation: citationOf(said), quote: said.quote }));
  return { from: placeOf(from), type, to: placeOf(to), effective, evidence: quotes };
}

export async function select(
  view: View,
  logs: DecisionLogs,
  { source, as_of }: { source?: string; as_of?: string },
): Promise<{ log: DecisionLog; records: DecisionRecord[] }> {
  const name = source === undefined ? undefined : (await findSource(view, source)).name;
  const log = await logs.of(view.on(as_of));
  return { log, records: log.records.filter((record) => (name ?? record.source) === record.source) };
}
