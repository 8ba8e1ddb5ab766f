import { z } from "zod";
import { DECISION_STATUSES, defineAction, pathField } from "../../action/index.ts";
import type { DecisionLogs } from "../decision-logs.ts";
import { chainOf, currentFor } from "../log/chain.ts";
import type { DecisionLog, DecisionRecord, Edge } from "../log/model.ts";
import { readAlerts } from "../read-alerts.ts";
import { edgeOf, edgeSchema, placeOf, recordOf, recordSchema, select, selectionFields } from "./shapes.ts";

interface Services {
  decisions: DecisionLogs;
}

const idField = pathField.describe("A number such as ADR-7, a path or a title");
const find = async (log: DecisionLog, id: string, source?: string): Promise<DecisionRecord> =>
  (await import("../find-record.ts")).findRecord(log, id, source);

function inOrder(records: readonly DecisionRecord[], edges: readonly Edge[]): DecisionRecord[] {
  const all = new Set([...records, ...edges.flatMap(({ from, to }) => [from, to])]);
  return [...all].sort((a, b) => a.date.localeCompare(b.date) || (a.number ?? 0) - (b.number ?? 0));
}

export const decisionList = defineAction({
  name: "decision_list",
  title: "List decisions",
  description: "List the decision records, each with its recorded status, its successors and whether it is in force.",
  role: "reader",
  effect: "read",
  input: z.strictObject({
    ...selectionFields,
    status: z.enum(DECISION_STATUSES).optional(),
    in_force: z.boolean().optional(),
  }),
  output: z.object({ decisions: z.array(recordSchema) }),
  async handler({ status, in_force, ...selection }, { view }, { decisions }: Services) {
    const { records } = await select(view, decisions, selection);
    const chosen = records.filter(
      (record) => (status ?? record.status) === record.status && (in_force ?? record.inForce) === record.inForce,
    );
    return { decisions: chosen.map(recordOf) };
  },
});

export const decisionGet = defineAction({
  name: "decision_get",
  title: "Read a decision",
  description:
    "One decision record (ADR, RFC): its status, whether it is in force, and what it replaced or was replaced by.",
  role: "reader",
  effect: "read",
  everyday: true,
  input: z.strictObject({ id: idField, ...selectionFields }),
  output: z.object({
    ...recordSchema.shape,
    summary: z.string().nullable(),
    authors: z.array(z.string()).describe("At the time"),
    current: z.array(z.string()).describe("The records in force in its place, as source:path"),
    chain: z.array(recordSchema).describe("It and the records linked to it, oldest first"),
    edges: z.array(edgeSchema),
    proposals: z.array(z.string()).describe("Ids of drafts that propose to replace it; they change nothing"),
    inferred_conflicts: z
      .array(z.object({ proposal: z.string(), relation: z.string() }))
      .describe("From alerts; never a supersession"),
  }),
  async handler({ id, ...selection }, { view }, { decisions }: Services) {
    const record = await find((await select(view, decisions, selection)).log, id, selection.source);
    const edges = chainOf(record);
    const drafts = await view.db
      .selectFrom("drafts")
      .innerJoin("draft_evidence", "draft_evidence.draft_id", "drafts.id")
      .select("name")
      .where("document_id", "=", record.documentId)
      .where("role", "=", "proposes_to_replace")
      .orderBy("name")
      .execute();
    const alerts = selection.as_of ? [] : await readAlerts(view, 1000);
    return {
      ...recordOf(record),
      summary: record.summary?.text ?? null,
      authors: record.authors,
      current: currentFor(record).map(placeOf),
      chain: inOrder([record], edges).map(recordOf),
      edges: edges.map(edgeOf),
      proposals: selection.as_of ? [] : drafts.map(({ name }) => name),
      inferred_conflicts: alerts.flatMap(({ proposal, collisions }) =>
        collisions
          .filter((each) => each.origin === "inferred" && placeOf(each) === placeOf(record))
          .map(({ relation }) => ({ proposal, relation })),
      ),
    };
  },
});

export const decisionTimeline = defineAction({
  name: "decision_timeline",
  title: "Decisions in order",
  description: "Decision records by date with the links between them: all of them, or one record's chain.",
  role: "reader",
  effect: "read",
  input: z.strictObject({ id: idField.optional(), ...selectionFields }),
  output: z.object({ decisions: z.array(recordSchema), edges: z.array(edgeSchema) }),
  async handler({ id, ...selection }, { view }, { decisions }: Services) {
    const { log, records } = await select(view, decisions, selection);
    const one = id === undefined ? undefined : await find(log, id, selection.source);
    const edges = one ? chainOf(one) : [...new Set(records.flatMap(({ newer, older }) => [...newer, ...older]))];
    return { decisions: inOrder(one ? [one] : records, edges).map(recordOf), edges: edges.map(edgeOf) };
  },
});

export const decisionLint = defineAction({
  name: "decision_lint",
  title: "Find faults in the decision log",
  description: "Report gaps, one-sided links, cycles, and records in force that cite replaced ones.",
  role: "reader",
  effect: "read",
  input: z.strictObject(selectionFields),
  output: z.object({
    findings: z.array(
      z.object({
        kind: z.enum(["gap", "one_sided", "cycle", "cites_replaced", "prose_only"]),
        citation: z.string(),
        message: z.string(),
      }),
    ),
  }),
  async handler(selection, { view }, { decisions }: Services) {
    const { log, records } = await select(view, decisions, selection);
    return { findings: await (await import("../lint.ts")).lint(view.on(selection.as_of), log, records) };
  },
});
