import type { Standing } from "../action/index.ts";
import { currentFor, effectiveSuccessorsOf, missingSuccessorsOf, successorsOf } from "./log/chain.ts";
import type { DecisionRecord } from "./log/model.ts";

export const idsOf = (records: readonly DecisionRecord[]): string => records.map(({ id }) => id).join(", ");

export function standingOf(record: DecisionRecord): Standing {
  return {
    id: record.id,
    status: record.status,
    recorded_status: record.recorded?.text ?? null,
    in_force: record.inForce,
    superseded_by: successorsOf(record).map(({ path }) => path),
    partly_superseded_by: successorsOf(record, "supersedes_in_part").map(({ path }) => path),
    missing_successors: missingSuccessorsOf(record),
  };
}

/** The documents that a record's standing may name, which are evidence for whatever repeats it. */
export function namedBy(record: DecisionRecord): number[] {
  return [...record.newer.map(({ from }) => from), ...currentFor(record)].map(({ documentId }) => documentId);
}

/** Why a reader should not simply obey the record. */
export function noticesOf(record: DecisionRecord): string[] {
  const replacing = effectiveSuccessorsOf(record);
  const current = currentFor(record).filter((each) => !replacing.includes(each));
  const missing = missingSuccessorsOf(record);
  const inPart = effectiveSuccessorsOf(record, "supersedes_in_part");
  const amending = effectiveSuccessorsOf(record, "amends");
  const isPlain =
    ["accepted", "unknown"].includes(record.standing) ||
    (record.standing === "superseded" && replacing.length + missing.length > 0);
  const said = [
    !isPlain && record.standing,
    replacing.length > 0 && `superseded by ${idsOf(replacing)}`,
    current.length > 0 && `now see ${idsOf(current)}`,
    missing.length > 0 && `superseded by ${missing.join(", ")} (not on record)`,
    inPart.length > 0 && `partly superseded by ${idsOf(inPart)}`,
    amending.length > 0 && `amended by ${idsOf(amending)}`,
  ].filter((part) => part !== false);
  return said.length > 0 ? [`${record.id}: ${said.join(", ")}`] : [];
}
