import type { View } from "../access/index.ts";
import { citationOf } from "./actions/shapes.ts";
import { DECISION, referenceSchema } from "./facts.ts";
import { chainOf, currentFor, effectiveSuccessorsOf } from "./log/chain.ts";
import type { DecisionLog, DecisionRecord, Evidence } from "./log/model.ts";
import { idsOf } from "./standing.ts";

interface Finding {
  kind: "gap" | "one_sided" | "cycle" | "cites_replaced" | "prose_only";
  citation: string;
  message: string;
}

export async function lint(view: View, log: DecisionLog, records: readonly DecisionRecord[]): Promise<Finding[]> {
  const chosen = new Set(records);
  const findings: Finding[] = [];
  const report = (kind: Finding["kind"], at: Pick<Evidence, "record" | "lines"> | undefined, message: string): void => {
    if (at && chosen.has(at.record)) findings.push({ kind, citation: citationOf(at), message });
  };
  const statusOf = (record: DecisionRecord): Pick<Evidence, "record" | "lines"> => ({
    record,
    lines: (record.recorded ?? record.title).lines,
  });

  for (const record of records) {
    for (const { name, missing, evidence } of record.gaps) {
      report(
        "gap",
        evidence,
        `${record.id} names ${name} as a ${missing === "newer" ? "later" : "former"} record, which is not on record.`,
      );
    }
    if (record.standing === "superseded" && record.newer.length + record.gaps.length === 0) {
      report("gap", statusOf(record), `${record.id} is marked superseded, and no successor is declared.`);
    }
    for (const { type, from, evidence } of record.newer) {
      const silent = [record, from].find((side) => !evidence.some((said) => said.record === side));
      const isPending = silent === record && !effectiveSuccessorsOf(record).includes(from);
      if (type === "supersedes" && silent && !isPending)
        report("one_sided", evidence[0], `${from.id} supersedes ${record.id}, but ${silent.id} does not say so.`);
    }
  }
  for (const cycle of log.cycles) {
    const first = cycle.find((record) => chosen.has(record));
    report(
      "cycle",
      first && statusOf(first),
      `${idsOf(cycle)} supersede one another, so these links put none of them out of force.`,
    );
  }
  for (const { from, to, evidence } of log.informal) {
    report(
      "prose_only",
      evidence[0],
      `Only prose says that ${from.id} supersedes ${to.id}. This log uses fields for that, so add one.`,
    );
  }

  const citations = await view.db
    .selectFrom("links")
    .select(["document_id", "first_line", "details"])
    .where("linker", "=", DECISION)
    .where("type", "=", "cites")
    .orderBy("subject")
    .orderBy("first_line")
    .orderBy("object")
    .execute();
  for (const { document_id, first_line, details } of citations) {
    const record = log.byDocument.get(document_id);
    const cited = record?.inForce ? log.resolve(record, referenceSchema.parse(JSON.parse(details))) : undefined;
    if (
      !record ||
      !cited ||
      cited.inForce ||
      (cited.standing !== "superseded" && effectiveSuccessorsOf(cited).length === 0)
    )
      continue;
    // A record may well discuss what it replaced.
    if (chainOf(cited).some(({ from }) => from === record)) continue;
    const instead = idsOf(currentFor(cited));
    report(
      "cites_replaced",
      { record, lines: [first_line, first_line] },
      `${record.id} is in force and cites ${cited.id}, which was replaced${instead && ` by ${instead}`}.`,
    );
  }
  return findings;
}
