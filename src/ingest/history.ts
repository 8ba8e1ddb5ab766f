import type { Selectable } from "kysely";
import { type Db, ROWS_PER_STATEMENT, type Schema, type Store } from "../store/index.ts";
import { inBatches } from "../text/lists.ts";
import { decodeContent, indexedText } from "../text/passage-text.ts";
import { termsOf } from "../text/terms.ts";

const IDS_PER_VERSION = 2 ** 22;

type Rows<Table extends keyof Schema> = Omit<Selectable<Schema[Table]>, "id" | "version_id">[];

/** One earlier version of a document, as it was indexed. */
export interface PastVersion {
  version: Schema["past_versions"];
  passages: (Rows<"passages">[number] & { terms: string[] })[];
  nodes: Rows<"nodes">;
  links: Rows<"links">;
  names: Rows<"past_link_names">;
}

/** The earliest known text stands in for the time since the document's own date. */
export function firstDayOf(startedAt: string, date: string, isEarliest: boolean): string {
  const day = startedAt.slice(0, 10);
  return isEarliest && date < day ? date : day;
}

/** Copies the current version into history, just before it is replaced. */
export async function keepInHistory(tx: Db, store: Store, document_id: number, now: string): Promise<void> {
  const { path, started_at, ...version } = await tx
    .selectFrom("documents")
    .innerJoin("document_versions", "document_versions.document_id", "documents.id")
    .select(["document_versions.id as version_id", "document_id", "path", "started_at"])
    .select(["title", "date", "date_origin", "outdated", "passage_count", "term_count"])
    .where("documents.id", "=", document_id)
    .where("ended_at", "is", null)
    .executeTakeFirstOrThrow();
  const earlier = await tx
    .selectFrom("past_versions")
    .select("ends")
    .where("document_id", "=", document_id)
    .executeTakeFirst();
  const [starts, ends] = [firstDayOf(started_at, version.date, !earlier), now.slice(0, 10)];
  // History is read by the day, so a version that did not see one out is never asked for.
  if (starts >= ends) return;

  const passages = await tx.selectFrom("passages").selectAll().where("document_id", "=", document_id).execute();
  await writePastVersion(tx, store, {
    version: { ...version, starts, ends },
    passages: passages.map((row) => ({
      ...row,
      terms: termsOf(indexedText({ ...decodeContent(row.content), title: version.title }, path)),
    })),
    nodes: await tx.selectFrom("nodes").selectAll().where("document_id", "=", document_id).execute(),
    links: await tx.selectFrom("links").selectAll().where("document_id", "=", document_id).execute(),
    names: await tx
      .selectFrom("link_names")
      .select(["name_hash", "role"])
      .where("document_id", "=", document_id)
      .execute(),
  });
}

export async function writePastVersion(
  tx: Db,
  store: Store,
  { version, passages, nodes, links, names }: PastVersion,
): Promise<void> {
  const { version_id } = version;
  const batches = <Row>(rows: Row[]): Generator<(Row & { id: number; version_id: number })[]> =>
    inBatches(
      rows.map((row, index) => ({ ...row, version_id, id: index - (version_id + 1) * IDS_PER_VERSION })),
      ROWS_PER_STATEMENT,
    );
  await tx.insertInto("past_versions").values(version).execute();
  for (const batch of batches(passages)) {
    await tx
      .insertInto("past_passages")
      .values(batch.map(({ terms: _, ...row }) => row))
      .execute();
    await store.keywords.add(
      tx,
      "past",
      batch.map(({ id, terms, vector_key }) => ({ id, terms, owner: version_id, vectorKey: vector_key })),
    );
  }
  for (const batch of batches(nodes)) await tx.insertInto("past_nodes").values(batch).execute();
  for (const batch of batches(links)) await tx.insertInto("past_links").values(batch).execute();
  const pastNames = names.map((name) => ({ ...name, version_id }));
  for (const batch of inBatches(pastNames, ROWS_PER_STATEMENT))
    await tx.insertInto("past_link_names").values(batch).execute();
}

/** Removes the versions with all that was indexed of them. */
export async function deleteVersions(tx: Db, store: Store, versions: readonly { id: number }[]): Promise<void> {
  for (const ids of inBatches(
    versions.map(({ id }) => id),
    ROWS_PER_STATEMENT,
  )) {
    const passages = await tx.deleteFrom("past_passages").where("version_id", "in", ids).returning("id").execute();
    await store.keywords.remove(tx, passages);
    await tx.deleteFrom("document_versions").where("id", "in", ids).execute();
  }
}
