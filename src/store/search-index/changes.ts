import type { ReadDb } from "../schema.ts";

/** Beyond this, starting again costs a cache less than catching up. */
const MOST_LISTED = 5000;

/** Grows whenever a document changes, or who may see one. */
export async function currentRevision(db: ReadDb): Promise<number> {
  const { revision } = await db
    .selectFrom("changes")
    .select(({ fn }) => fn.max<number | null>("revision").as("revision"))
    .executeTakeFirstOrThrow();
  return revision ?? 0;
}

/** The ids of the documents that have changed after a revision, or whose readers have. */
export async function changedSince(db: ReadDb, revision: number): Promise<number[] | "everything"> {
  const rows = await db
    .selectFrom("changes")
    .select("document_id")
    .where("revision", ">", revision)
    .orderBy("revision")
    .limit(MOST_LISTED)
    .execute();
  const ids = rows.map((row) => row.document_id);
  return ids.length === MOST_LISTED || ids.includes(0) ? "everything" : ids;
}
