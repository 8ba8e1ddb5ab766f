import type { View } from "../access/index.ts";
import { type Hit, hitsAt } from "../search/index.ts";
import type { Statement } from "./facts.ts";
import type { DecisionRecord } from "./log/model.ts";
import { namedBy, noticesOf, standingOf } from "./standing.ts";

/** A record never changes once its log is built, and a search marks a hundred hits. */
const marks = new WeakMap<DecisionRecord, Required<Pick<Hit, "decision" | "named" | "notices">>>();

export function withStanding(hit: Hit, record: DecisionRecord): Hit {
  const known = marks.get(record) ?? {
    decision: standingOf(record),
    named: namedBy(record),
    notices: noticesOf(record),
  };
  marks.set(record, known);
  return { ...hit, decision: known.decision, named: known.named, notices: hit.notices.concat(known.notices) };
}

/** A record's words with the passage that they stand in. */
export async function locate(
  view: View,
  record: DecisionRecord,
  { text, lines }: Statement,
): Promise<(Statement & { hit: Hit })[]> {
  const [hit] = await hitsAt(view, [{ documentId: record.documentId, line: lines[0] }]);
  return hit ? [{ hit: withStanding(hit, record), text, lines }] : [];
}

export function setAsideAt(
  { setAside }: DecisionRecord,
  line: number,
): DecisionRecord["setAside"][number]["as"] | undefined {
  return setAside.find(({ lines }) => line >= lines[0] && line <= lines[1])?.as;
}
