import type { View } from "../access/index.ts";
import { type Hit, hitsAt } from "../search/index.ts";
import type { Statement } from "./facts.ts";
import type { DecisionRecord } from "./log/model.ts";
import { namedBy, noticesOf, standingOf } from "./standing.ts";

export function withStanding(hit: Hit, record: DecisionRecord): Hit {
  return {
    ...hit,
    decision: standingOf(record),
    named: namedBy(record),
    notices: [...hit.notices, ...noticesOf(record)],
  };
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
