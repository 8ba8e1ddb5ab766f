import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { Listing, Skipped, SourceItem } from "../connectors/index.ts";
import { scrubSecrets } from "../privacy/index.ts";
import type { Db, Store } from "../store/index.ts";
import { messageOf, OnrecordError } from "../text/errors.ts";
import type { Supervision } from "../text/progress.ts";
import type { Pipeline } from "./linker.ts";
import { type PreparedDocument, prepareDocument, readSafeText } from "./prepare-document.ts";
import { deleteDocuments, retireVectors } from "./purge.ts";
import type { SourceRef } from "./source-registry.ts";
import { writeDocument } from "./write-documents.ts";

/** About 50 ms of writing. Reading the next batch is the pause in which other processes get the lock. */
const ROWS_PER_WRITE = 400;

/** What became of each path. */
export interface SyncOutcome {
  added: string[];
  updated: string[];
  removed: string[];
  unchanged: string[];
  skipped: Skipped[];
  /** Those of the skipped paths that the source held before. */
  kept: Set<string>;
}

interface KnownDocument {
  id: number;
  path: string;
  stamp: string | null;
  content_hash: string;
  pipeline: string;
}

/** Makes a source's documents match a listing. Each document is stored atomically, so a stopped run resumes. */
export async function syncListing(
  store: Store,
  source: SourceRef,
  listing: Listing,
  pipeline: Pipeline,
  { signal, progress }: Supervision,
): Promise<SyncOutcome> {
  const known = await store.db
    .selectFrom("documents")
    .select(["id", "path", "stamp", "content_hash", "pipeline"])
    .where("source_id", "=", source.id)
    .where("deleted_at", "is", null)
    .execute();
  const byPath = new Map(known.map((document) => [document.path, document]));
  const knownPaths = new Set(byPath.keys());
  const run = new SyncRun(store, source, pipeline);
  const total = listing.items.length;

  for (const [done, item] of listing.items.entries()) {
    progress({ step: `Reading ${source.name}`, done, total });
    signal.throwIfAborted();
    await run.take(item, byPath.get(item.path));
    byPath.delete(item.path);
  }
  await run.flush();
  progress({ step: `Reading ${source.name}`, done: total, total });

  const isUnlisted = (path: string): boolean => listing.unlisted.some((top) => `${path}/`.startsWith(`${top}/`));
  await run.remove([...byPath.values()].filter((document) => !isUnlisted(document.path)));

  const skipped = [...listing.skipped, ...run.outcome.skipped];
  return {
    ...run.outcome,
    kept: new Set(skipped.map(({ path }) => path).filter((path) => knownPaths.has(path))),
    skipped: skipped.map(({ path, reason }) => ({ path: scrubSecrets(path), reason: scrubSecrets(reason) })),
  };
}

class SyncRun {
  readonly outcome: Omit<SyncOutcome, "kept"> = { added: [], updated: [], removed: [], unchanged: [], skipped: [] };
  readonly #store: Store;
  readonly #source: SourceRef;
  readonly #pipeline: Pipeline;
  #documents: PreparedDocument[] = [];
  #newStamps: { id: number; stamp: string | null }[] = [];
  #waitingRows = 0;

  constructor(store: Store, source: SourceRef, pipeline: Pipeline) {
    this.#pipeline = pipeline;
    this.#store = store;
    this.#source = source;
  }

  async take(item: SourceItem, known: KnownDocument | undefined): Promise<void> {
    const current = known?.pipeline === this.#pipeline.version;
    if (current && item.stamp !== null && item.stamp === known.stamp) {
      this.outcome.unchanged.push(item.path);
      return;
    }
    try {
      const safe = await readSafeText(item);
      if (current && safe.hash === known.content_hash) {
        if (item.stamp !== known.stamp) this.#newStamps.push({ id: known.id, stamp: item.stamp });
        this.outcome.unchanged.push(item.path);
      } else {
        const document = await prepareDocument(item, safe, this.#pipeline);
        this.#documents.push(document);
        this.#waitingRows += document.passages.length;
        this.outcome[known ? "updated" : "added"].push(item.path);
      }
      this.#waitingRows += 1;
    } catch (error) {
      // One bad file costs only itself, and its last good version stays searchable.
      this.outcome.skipped.push({ path: item.path, reason: messageOf(error) });
    }
    if (this.#waitingRows >= ROWS_PER_WRITE) await this.flush();
  }

  async flush(): Promise<void> {
    const documents = this.#documents.splice(0);
    const stamps = this.#newStamps.splice(0);
    this.#waitingRows = 0;
    if (documents.length + stamps.length === 0) return;
    await this.#write(async (tx) => {
      const retired: string[][] = [];
      for (const document of documents) retired.push(await writeDocument(tx, this.#store, this.#source.id, document));
      if (retired.flat().length > 0) await retireVectors(tx, retired.flat());
      for (const { id, stamp } of stamps)
        await tx.updateTable("documents").set({ stamp }).where("id", "=", id).execute();
    });
    await yieldToEventLoop();
  }

  async remove(documents: KnownDocument[]): Promise<void> {
    const ids = documents.map((document) => document.id);
    if (ids.length > 0) await this.#write((tx) => deleteDocuments(tx, ids));
    this.outcome.removed = documents.map((document) => document.path);
  }

  async #write(work: (tx: Db) => Promise<unknown>): Promise<void> {
    const { id, name } = this.#source;
    await this.#store.write(async (tx) => {
      await this.#store.lock(tx, `source:${id}`);
      const source = await tx.selectFrom("sources").select("deleted_at").where("id", "=", id).executeTakeFirstOrThrow();
      if (source.deleted_at) throw new OnrecordError("conflict", `${name} was removed during its sync. Add it again.`);
      await work(tx);
    });
  }
}
