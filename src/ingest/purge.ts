import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { forgetQuotes } from "../events/index.ts";
import { enqueue, handleJob, type JobHandler } from "../jobs/index.ts";
import { type Db, ROWS_PER_STATEMENT, type Store } from "../store/index.ts";
import { inBatches } from "../text/lists.ts";
import { timestamp } from "../text/time.ts";
import { deleteDistillations } from "./distillation-store.ts";
import { forgetEmailQuotes } from "./email/changes.ts";
import { deleteVersions } from "./history.ts";
import { forgetEvidence } from "./memory/forget-evidence.ts";
import { deleteAlerts } from "./proposal-store.ts";
import { deletePassages, purgedPath } from "./write-documents.ts";
import { deleteLinks } from "./write-links.ts";

const DOCUMENTS_PER_WRITE = 20;
/** Each may lie in another block of the index, which is then packed again. */
const VECTORS_PER_WRITE = 50;
/** Long enough for another process's retry to get the write lock. */
const PAUSE_MS = 5;

export const PURGE = {
  name: "purge",
  payload: z.object({ documentIds: z.array(z.number()), vectorKeys: z.array(z.string()) }),
};

/** Hides the documents at once, and queues the removal of their text. */
export async function deleteDocuments(tx: Db, documentIds: number[]): Promise<void> {
  const deleted_at = timestamp();
  for (const batch of inBatches(documentIds, ROWS_PER_STATEMENT)) {
    await tx.updateTable("documents").set({ deleted_at }).where("id", "in", batch).execute();
  }
  await enqueue(tx, PURGE, { documentIds, vectorKeys: [] });
}

/** Queues the removal of these vectors, unless a passage uses them by then. */
export async function retireVectors(tx: Db, vectorKeys: string[]): Promise<void> {
  await enqueue(tx, PURGE, { documentIds: [], vectorKeys });
}

export function purgeHandler(store: Store): JobHandler {
  return handleJob(PURGE, async ({ documentIds, vectorKeys }, { signal }) => {
    for (const batch of inBatches(vectorKeys, VECTORS_PER_WRITE)) {
      await store.write((tx) => dropUnusedVectors(tx, store, batch));
      await sleep(PAUSE_MS);
    }
    for (const batch of inBatches(documentIds, DOCUMENTS_PER_WRITE)) {
      signal.throwIfAborted();
      await store.write((tx) => purgeDocuments(tx, store, batch));
      await sleep(PAUSE_MS);
    }
    if (documentIds.length > 0) await store.eraseRemnants();
  });
}

async function purgeDocuments(tx: Db, store: Store, ids: number[]): Promise<void> {
  await store.lock(tx, "purge");
  const passages = await tx
    .selectFrom("passages")
    .select(["id", "vector_key"])
    .where("document_id", "in", ids)
    .execute();
  await deletePassages(
    tx,
    store,
    passages.map((passage) => passage.id),
  );
  await dropUnusedVectors(
    tx,
    store,
    passages.map((passage) => passage.vector_key),
  );
  await deleteVersions(
    tx,
    store,
    await tx.selectFrom("document_versions").select("id").where("document_id", "in", ids).execute(),
  );
  await deleteAlerts(tx, ids);
  await deleteDistillations(tx, ids);
  await deleteLinks(tx, ids);
  await forgetEmailQuotes(tx, store, ids);
  await forgetQuotes(tx, ids);
  await forgetEvidence(tx, ids);
  const unpurged = tx.selectFrom("documents").select(["id", "path"]).where("id", "in", ids).where("format", "!=", "");
  for (const { id, path } of await unpurged.execute()) {
    await tx
      .updateTable("documents")
      .set({ path: purgedPath(path), title: null, url: null, place: null, capture: null, format: "" })
      .where("id", "=", id)
      .execute();
  }
}

export async function dropUnusedVectors(tx: Db, store: Store, keys: string[]): Promise<void> {
  // Two purges at once would each take the other's passage for a user of the vector.
  await store.lock(tx, "purge");
  await store.vectors.dropUnused(tx, keys);
}
