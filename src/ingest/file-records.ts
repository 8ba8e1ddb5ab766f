import { z } from "zod";
import { type Db, ROWS_PER_STATEMENT, type Schema } from "../store/index.ts";
import { inBatches } from "../text/lists.ts";

const notesSchema = z.array(
  z.object({
    kind: z.enum(["skipped", "warning"]),
    path: z.string(),
    reason: z.string(),
    readers: z.array(z.string()).optional(),
  }),
);

/** What a sync has to say about a file or a part of it. Repeated for as long as the file stays as it is. */
export type Note = z.infer<typeof notesSchema>[number];
export type FileRecord = Schema["source_files"];

export function notesOf(record: FileRecord): Note[] {
  return notesSchema.parse(JSON.parse(record.notes));
}

export async function saveFileRecords(tx: Db, records: FileRecord[]): Promise<void> {
  for (const batch of inBatches(records, ROWS_PER_STATEMENT)) {
    await tx
      .insertInto("source_files")
      .values(batch)
      .onConflict((conflict) =>
        conflict.columns(["source_id", "path_hash"]).doUpdateSet((eb) => ({
          stamp: eb.ref("excluded.stamp"),
          pipeline: eb.ref("excluded.pipeline"),
          notes: eb.ref("excluded.notes"),
        })),
      )
      .execute();
  }
}

export async function forgetFiles(tx: Db, sourceId: number, pathHashes: string[]): Promise<void> {
  for (const batch of inBatches(pathHashes, ROWS_PER_STATEMENT)) {
    await tx.deleteFrom("source_files").where("source_id", "=", sourceId).where("path_hash", "in", batch).execute();
  }
}

/** A path, then each archive or folder that holds it. */
export function pathsUpFrom(path: string): string[] {
  const paths: string[] = [];
  for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) paths.push(path.slice(0, end));
  return paths;
}
