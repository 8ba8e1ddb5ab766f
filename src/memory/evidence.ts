import { MEMORY_SOURCE, type View } from "../access/index.ts";
import type { MemoryChange, MemoryEvidence } from "../ingest/index.ts";
import { groupBy, inBatches } from "../text/lists.ts";
import type { LineRange } from "../text/outline.ts";
import { findQuote, successorOf } from "./quotes.ts";

const IDS_PER_QUERY = 1000;

/** A piece of evidence as it stands now. */
export interface CheckedEvidence {
  stored: MemoryEvidence;
  /** `stale`: it quotes an entry that is itself stale. */
  state: "current" | "changed" | "gone" | "stale";
  /** Undefined when its document is gone. */
  document?: { source: string; path: string; url: string | null };
  lines: LineRange;
  /** When it has changed: the nearest text that the document has now. */
  now?: string;
}

/**
 * Each change's evidence against the documents in view. Worked out on every read, so that no crash or race can leave a
 * flag behind, and an edit that is undone clears it.
 */
export async function checkEvidence(
  view: View,
  changeIds: readonly string[],
  beingChecked: ReadonlySet<string> = new Set(),
): Promise<Map<string, CheckedEvidence[]>> {
  const checked: (CheckedEvidence & { changeId: string })[] = [];
  for (const batch of inBatches(changeIds, IDS_PER_QUERY)) {
    const rows = await view.db
      .selectFrom("memory_evidence")
      .selectAll()
      .where("change_id", "in", batch)
      .orderBy("position")
      .execute();
    if (rows.length === 0) continue;
    const documents = await documentsQuoted(view, rows);
    for (const row of rows) checked.push({ ...checkOne(row, documents.get(row.document_id)), changeId: row.change_id });
  }
  await markStaleEntries(view, checked, new Set([...beingChecked, ...changeIds]));
  return groupBy(checked, ({ changeId }) => changeId);
}

export function isStale(evidence: readonly CheckedEvidence[] = []): boolean {
  return evidence.some(({ state }) => state !== "current");
}

/** Why a proposal's own quotes bar it. Evidence carried over from an earlier version only makes the entry stale. */
export function lostEvidenceOf(
  { origin }: MemoryChange,
  evidence: readonly CheckedEvidence[] = [],
): string | undefined {
  const isCarriedOver = origin === "restore" || origin === "git";
  const isLost = evidence.some(({ state }) => state === "changed" || state === "gone");
  return isLost && !isCarriedOver ? "A passage that it quotes has changed or gone since it was written." : undefined;
}

interface QuotedDocument {
  source: string;
  path: string;
  url: string | null;
  document_version_id: number;
  /** Loaded only when it has changed since it was quoted. */
  text?: string;
}

function checkOne(stored: MemoryEvidence, quoted: QuotedDocument | undefined): CheckedEvidence {
  const lines: LineRange = [stored.first_line, stored.last_line];
  const { quote, passage } = stored;
  if (!quoted || quote === null || passage === null)
    return { stored: { ...stored, quote: null, passage: null }, state: "gone", lines };
  const { source, path, url, text } = quoted;
  const known = { stored, document: { source, path, url }, lines };
  if (text === undefined || quoted.document_version_id === stored.document_version_id)
    return { ...known, state: "current" };
  const moved = findQuote(text, passage);
  if (moved) return { ...known, state: "current", lines: moved.lines };
  const nearest = successorOf(passage, text);
  return { ...known, state: "changed", now: nearest?.text, lines: nearest?.lines ?? lines };
}

async function documentsQuoted(view: View, evidence: readonly MemoryEvidence[]): Promise<Map<number, QuotedDocument>> {
  const quoting = groupBy(evidence, ({ document_id }) => document_id);
  const rows = await currentTexts(view)
    .where("documents.id", "in", [...quoting.keys()])
    .execute();
  const edited = rows.filter((row) =>
    quoting.get(row.document_id)?.some((item) => item.document_version_id !== row.document_version_id),
  );
  const ids = edited.map(({ document_id }) => document_id);
  const texts =
    ids.length > 0 ? await currentTexts(view).select("text").where("documents.id", "in", ids).execute() : [];
  return new Map([...rows, ...texts].map((row) => [row.document_id, row]));
}

/** An entry that quotes a stale entry is stale too. Entries may quote each other, so `seen` ends the descent. */
async function markStaleEntries(
  view: View,
  checked: readonly (CheckedEvidence & { changeId: string })[],
  seen: ReadonlySet<string>,
): Promise<void> {
  const onMemory = checked.filter(({ state, document }) => state === "current" && document?.source === MEMORY_SOURCE);
  if (onMemory.length === 0) return;
  const quoted = await view.db
    .selectFrom("memory_changes")
    .select(["id", "document_id"])
    .where("is_current", "=", 1)
    .where("document_id", "in", [...new Set(onMemory.map(({ stored }) => stored.document_id))])
    .execute();
  const unseen = quoted.map(({ id }) => id).filter((id) => !seen.has(id));
  const evidence = new Map([
    ...groupBy(checked, ({ changeId }) => changeId),
    ...(await checkEvidence(view, unseen, seen)),
  ]);
  const entryOf = new Map(quoted.map(({ id, document_id }) => [document_id, id]));
  const restsOnStale = ({ state, stored }: CheckedEvidence): boolean =>
    state === "current" && isStale(evidence.get(entryOf.get(stored.document_id) ?? ""));
  for (let next = onMemory.find(restsOnStale); next; next = onMemory.find(restsOnStale)) next.state = "stale";
}

export function currentTexts(view: View) {
  return view.db
    .selectFrom("documents")
    .innerJoin("document_versions", "document_versions.document_id", "documents.id")
    .innerJoin("sources", "sources.id", "documents.source_id")
    .select(["document_id", "document_versions.id as document_version_id", "sources.name as source", "path", "url"])
    .where("ended_at", "is", null);
}
