import type { Relation } from "../facts.ts";
import type { DecisionRecord, Edge } from "./model.ts";

export function successorsOf(record: DecisionRecord, type: Relation = "supersedes"): DecisionRecord[] {
  return record.newer.filter((edge) => edge.type === type).map(({ from }) => from);
}

export function predecessorsOf(record: DecisionRecord): DecisionRecord[] {
  return record.older.filter(({ type }) => type === "supersedes").map(({ to }) => to);
}

export function missingSuccessorsOf({ gaps }: DecisionRecord): string[] {
  return gaps.filter(({ type, missing }) => type === "supersedes" && missing === "newer").map(({ name }) => name);
}

export function effectiveSuccessorsOf(record: DecisionRecord, type: Relation = "supersedes"): DecisionRecord[] {
  return record.newer.filter((edge) => edge.type === type && edge.effective).map(({ from }) => from);
}

/** Where its chain of successors ends: several records after a fork, none when nothing replaced it. */
export function currentFor(record: DecisionRecord): DecisionRecord[] {
  const reached = new Set([record]);
  // A successor that was turned down may itself have been replaced by the record that holds now.
  for (const each of reached) for (const successor of successorsOf(each)) reached.add(successor);
  reached.delete(record);
  if (record.inForce) return [];
  return [...reached].filter(
    (each) => each.inForce || (each.standing === "unknown" && effectiveSuccessorsOf(each).length === 0),
  );
}

/** The supersessions before and after a record, and its own other links. */
export function chainOf(record: DecisionRecord): Edge[] {
  const edges = new Set([...record.newer, ...record.older]);
  for (const [side, end] of [
    ["newer", "from"],
    ["older", "to"],
  ] as const) {
    const reached = new Set([record]);
    for (const each of reached) {
      for (const edge of each[side].filter(({ type }) => type === "supersedes")) {
        edges.add(edge);
        reached.add(edge[end]);
      }
    }
  }
  return [...edges];
}
