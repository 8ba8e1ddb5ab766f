import { storeAudience } from "../access/index.ts";
import { type Db, type IndexedPassage, ROWS_PER_STATEMENT, type Schema, type Store } from "../store/index.ts";
import { hashText } from "../text/hash.ts";
import { groupBy, inBatches } from "../text/lists.ts";
import { timestamp } from "../text/time.ts";
import { keepInHistory } from "./history.ts";
import type { PreparedDocument, PreparedPassage } from "./prepare-document.ts";
import { deleteLinks, insertLinks } from "./write-links.ts";

/** Stores a document or its new version. Returns the vector keys of the passages that it no longer has. */
export async function writeDocument(
  tx: Db,
  store: Store,
  sourceId: number,
  document: PreparedDocument,
): Promise<string[]> {
  const now = timestamp();
  const existing = await tx
    .selectFrom("documents")
    .select(["id", "first_seen_at", "content_hash", "pipeline", "audience_id", "readers_hash"])
    .where("source_id", "=", sourceId)
    .where("path", "=", document.path)
    .where("deleted_at", "is", null)
    .executeTakeFirst();
  const sameText = existing?.content_hash === document.columns.content_hash;
  const samePipeline = existing?.pipeline === document.columns.pipeline;

  if (existing && !sameText) await keepInHistory(tx, store, existing.id, now);

  const first_seen_at = existing?.first_seen_at ?? now;
  // While a document names the same readers, a restriction that was set by hand outlasts its edits.
  const keepsAudience = existing?.audience_id && existing.readers_hash === document.columns.readers_hash;
  const audience_id =
    document.grants && !keepsAudience
      ? await storeAudience(tx, document.grants)
      : existing
        ? existing.audience_id
        : await inheritedNarrowing(tx, sourceId, document);
  const fields = {
    ...document.columns,
    audience_id,
    date: document.date?.value ?? first_seen_at.slice(0, 10),
    date_origin: document.date?.origin ?? "first_seen",
    passage_count: document.passages.length,
    term_count: document.passages.reduce((sum, passage) => sum + passage.terms.length, 0),
  } as const;
  const { id } = await (existing
    ? tx.updateTable("documents").set(fields).where("id", "=", existing.id).returning("id")
    : tx
        .insertInto("documents")
        .values({ ...fields, source_id: sourceId, path: document.path, first_seen_at })
        .returning("id")
  ).executeTakeFirstOrThrow();

  // Another process may have been syncing the same source.
  if (sameText && samePipeline) return [];

  let change: PassageChange = { added: document.passages, retiredKeys: [] };
  if (existing) {
    await deleteLinks(tx, [id]);
    change = await reconcilePassages(tx, store, id, document.passages, samePipeline);
  }
  if (!sameText) {
    const current = tx.updateTable("document_versions").where("document_id", "=", id).where("ended_at", "is", null);
    if (existing) await current.set({ ended_at: now }).execute();
    await store.insertRows(tx, "document_versions", [{ document_id: id, started_at: now, text: document.text }]);
  }
  await insertLinks(tx, store, id, document.linked);
  await insertPassages(tx, store, id, change.added, now);
  return change.retiredKeys;
}

/** A restricted file that is renamed, copied, or deleted and brought back must not return to the wider audience. */
async function inheritedNarrowing(
  tx: Db,
  sourceId: number,
  { path, columns }: PreparedDocument,
): Promise<number | null> {
  const narrowed = tx
    .selectFrom("documents")
    .select(["id", "audience_id"])
    .where("source_id", "=", sourceId)
    .where("audience_id", "is not", null);
  // As a union, so that each half uses its index.
  const earlier = await narrowed
    .where("content_hash", "=", columns.content_hash)
    .unionAll(narrowed.where("path", "in", [path, purgedPath(path)]))
    .orderBy("id", "desc")
    .executeTakeFirst();
  return earlier?.audience_id ?? null;
}

/** What a purged document keeps of its path: enough to know it again, not to read it. */
export function purgedPath(path: string): string {
  return `/${hashText(path)}`;
}

interface PassageChange {
  added: PreparedPassage[];
  retiredKeys: string[];
}

/** An unchanged passage survives an edit, with its id and its start, even when its lines have moved. */
async function reconcilePassages(
  tx: Db,
  store: Store,
  documentId: number,
  passages: PreparedPassage[],
  indexIsCurrent: boolean,
): Promise<PassageChange> {
  const stored = await tx
    .selectFrom("passages")
    .select(["id", "vector_key", "content"])
    .where("document_id", "=", documentId)
    .orderBy("first_line")
    .execute();
  const unclaimed = groupBy(stored, (row) => row.vector_key);
  const added: PreparedPassage[] = [];
  for (const passage of passages) {
    const survivor = indexIsCurrent ? unclaimed.get(passage.vectorKey)?.shift() : undefined;
    if (!survivor) added.push(passage);
    else if (survivor.content !== passage.content) {
      const moved = { first_line: passage.lines[0], last_line: passage.lines[1], content: passage.content };
      await tx.updateTable("passages").set(moved).where("id", "=", survivor.id).execute();
    }
  }
  const retired = [...unclaimed.values()].flat();
  await deletePassages(
    tx,
    store,
    retired.map((row) => row.id),
  );
  return { added, retiredKeys: retired.map((row) => row.vector_key) };
}

async function insertPassages(
  tx: Db,
  store: Store,
  document_id: number,
  passages: PreparedPassage[],
  started_at: string,
): Promise<void> {
  const rows = passages.map(({ lines, content, vectorKey, terms }) => ({
    document_id,
    started_at,
    content,
    first_line: lines[0],
    last_line: lines[1],
    vector_key: vectorKey,
    term_count: terms.length,
  }));
  await store.insertRows(tx, "passages", rows);
  // The new rows are the document's last, in the order of their passages.
  const stored = await tx.selectFrom("passages").select("id").where("document_id", "=", document_id).execute();
  const ids = stored
    .map(({ id }) => id)
    .sort((a, b) => a - b)
    .slice(stored.length - passages.length);

  const indexed: IndexedPassage[] = [];
  const named: Schema["passage_names"][] = [];
  for (const [position, { vectorKey, terms, names }] of passages.entries()) {
    const id = ids[position];
    if (id === undefined) throw new Error("A passage that was just inserted is missing.");
    indexed.push({ id, owner: document_id, vectorKey, terms });
    for (const [name, strength] of names) named.push({ passage_id: id, name, strength });
  }
  await store.keywords.add(tx, "present", indexed);
  await store.insertRows(tx, "passage_names", named);
}

export async function deletePassages(tx: Db, store: Store, ids: readonly number[]): Promise<void> {
  for (const batch of inBatches(ids, ROWS_PER_STATEMENT)) {
    await store.keywords.remove(tx, await tx.deleteFrom("passages").where("id", "in", batch).returning("id").execute());
  }
}
