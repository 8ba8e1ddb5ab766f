import { groupBy } from "../../text/lists.ts";
import type { Declaration, Status } from "../facts.ts";
import { missingSuccessorsOf, predecessorsOf, successorsOf } from "./chain.ts";
import { cyclesAmong } from "./cycles.ts";
import type { DecisionLog, DecisionRecord, Edge, Evidence } from "./model.ts";
import { folderOf, Resolver } from "./resolver.ts";

export interface StoredDeclaration extends Declaration {
  documentId: number;
  quote: string;
}

export interface LogParts {
  records: DecisionRecord[];
  /** Under `as_of`, the records written since. Naming one of them is no gap. */
  later: DecisionRecord[];
  declarations: StoredDeclaration[];
  /** Under `as_of`, what is declared today. */
  laterDeclarations: StoredDeclaration[];
  paired(a: string, b: string): boolean;
  day: string | undefined;
}

const NEVER_IN_FORCE: readonly Status[] = ["draft", "proposed", "deferred", "rejected", "withdrawn"];
/** A log with this many supersessions in fields, and few in prose, keeps them in fields. */
const FIELD_HABIT = { least: 5, timesProse: 2 };

/** Resolves what the records declare, and works out which are in force. */
export function buildLog({ records, later, declarations, laterDeclarations, paired, day }: LogParts): DecisionLog {
  const byDocument = new Map(records.map((record) => [record.documentId, record]));
  const resolver = new Resolver([...records, ...later], paired);
  const edges = new Map<string, Edge>();
  const replacedLater = new Set<DecisionRecord>();

  for (const { documentId, type, by, other, ...said } of declarations) {
    const record = byDocument.get(documentId);
    if (!record) continue;
    const evidence: Evidence = { record, ...said };
    const target = resolver.resolve(record, other);
    if (target === record) continue;
    if (!target) {
      const missing = by === "older" ? "newer" : "older";
      // Prose also says "replaced by" of tools and standards that are no records.
      const isRecord =
        said.form !== "prose" ||
        record.status === "superseded" ||
        (other.number !== undefined && (other.series ?? "adr") === (record.series ?? "adr"));
      const isKnown = record.gaps.some(
        (gap) => gap.type === type && gap.missing === missing && sameName(gap.name, other.name),
      );
      if (isRecord && !isKnown) record.gaps.push({ type, missing, name: other.name, evidence });
    } else if (!byDocument.has(target.documentId)) {
      if (type === "supersedes" && by === "older") replacedLater.add(record);
    } else {
      const [from, to] = by === "newer" ? [record, target] : [target, record];
      const key = `${type} ${from.documentId} ${to.documentId}`;
      const edge = edges.get(key) ?? { type, from, to, evidence: [], effective: false };
      edge.evidence.push(evidence);
      edges.set(key, edge);
    }
  }

  const laterByDocument = new Map(later.map((record) => [record.documentId, record]));
  for (const { documentId, type, by, other } of laterDeclarations) {
    const successor = type === "supersedes" && by === "newer" ? laterByDocument.get(documentId) : undefined;
    const replaced = successor && resolver.resolve(successor, other);
    if (replaced) replacedLater.add(replaced);
  }

  const { formal, informal } = weigh(edges);
  for (const edge of formal) {
    edge.from.older.push(edge);
    edge.to.newer.push(edge);
  }
  const cycles = cyclesAmong(records, (record) => successorsOf(record), predecessorsOf);
  const cycleOf = new Map(cycles.flatMap((cycle) => cycle.map((record) => [record, cycle])));
  for (const record of records)
    if (day && record.textIsLater && (record.decided ?? "") > day) record.standing = "proposed";
  for (const edge of formal) {
    const inCycle = cycleOf.has(edge.from) && cycleOf.get(edge.from) === cycleOf.get(edge.to);
    edge.effective = !inCycle && !NEVER_IN_FORCE.includes(edge.from.standing);
  }
  for (const record of records) {
    const isReplaced =
      record.newer.some(({ type, effective }) => type === "supersedes" && effective) ||
      missingSuccessorsOf(record).length > 0;
    const successorWasAhead =
      replacedLater.has(record) ||
      successorsOf(record).some((next) => next.standing !== next.status && next.standing === "proposed");
    if (record.textIsLater && record.standing === "superseded" && !isReplaced && successorWasAhead)
      record.standing = "accepted";
    record.inForce = record.standing === "accepted" && !isReplaced;
  }
  const present = (record: DecisionRecord | undefined): DecisionRecord | undefined =>
    record && byDocument.get(record.documentId);
  return {
    records,
    byDocument,
    cycles,
    informal,
    resolve: (from, reference) => present(resolver.resolve(from, reference)),
    numbered: (reference) => resolver.numbered(reference).flatMap((record) => present(record) ?? []),
  };
}

/** "0007" in a field and "ADR 7" in the prose are one gap. */
function sameName(a: string, b: string): boolean {
  const key = (name: string): number | string => Number(/\d+/.exec(name)?.[0]) || name;
  return key(a) === key(b);
}

/** Settles what the two sides, and fields and prose, say differently. */
function weigh(edges: ReadonlyMap<string, Edge>): { formal: Edge[]; informal: Edge[] } {
  const onlyProse = ({ evidence }: Edge): boolean => evidence.every(({ form }) => form === "prose");
  const whole = [...edges.values()].filter(({ type }) => type === "supersedes");
  const keepsFields = new Set<string>();
  for (const [folder, own] of groupBy(whole, ({ to }) => folderOf(to))) {
    const inFields = own.filter(({ evidence }) => evidence.some(({ form }) => form === "field")).length;
    if (inFields >= FIELD_HABIT.least && inFields > FIELD_HABIT.timesProse * own.filter(onlyProse).length)
      keepsFields.add(folder);
  }
  const informal = new Set(whole.filter((edge) => onlyProse(edge) && keepsFields.has(folderOf(edge.to))));
  const overruled = new Set<Edge>();
  for (const edge of whole) {
    const inPart = edges.get(`supersedes_in_part ${edge.from.documentId} ${edge.to.documentId}`);
    if (!inPart || informal.has(edge)) continue;
    const isWhole = edge.to.status === "superseded" || (!onlyProse(edge) && onlyProse(inPart));
    overruled.add(isWhole ? inPart : edge);
  }
  return {
    formal: [...edges.values()].filter((edge) => !informal.has(edge) && !overruled.has(edge)),
    informal: [...informal],
  };
}
