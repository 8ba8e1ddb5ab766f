import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { storeAudience } from "../access/index.ts";
import type { SourceItem } from "../connectors/index.ts";
import { scrubSecrets } from "../privacy/index.ts";
import type { IsolatedReader } from "../readers/index.ts";
import type { Db, Store } from "../store/index.ts";
import { messageOf, OnrecordError } from "../text/errors.ts";
import { hashText } from "../text/hash.ts";
import { groupBy } from "../text/lists.ts";
import { type FileRecord, forgetFiles, type Note, notesOf, saveFileRecords } from "./file-records.ts";
import type { Pipeline } from "./linker.ts";
import { hashReaders, type PreparedDocument, prepareDocument } from "./prepare-document.ts";
import { deleteDocuments, retireVectors } from "./purge.ts";
import { readFile, type SafeText } from "./read-file.ts";
import type { SourceRef } from "./source-registry.ts";
import { writeDocument } from "./write-documents.ts";

/** About 50 ms of writing. Reading the next batch is the pause in which other processes get the lock. */
const ROWS_PER_WRITE = 400;

export interface KnownDocument {
  id: number;
  path: string;
  stamp: string | null;
  content_hash: string;
  pipeline: string;
  readers_hash: string | null;
}

/** A path, then each archive or folder that holds it. */
export function pathsUpFrom(path: string): string[] {
  const paths: string[] = [];
  for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) paths.push(path.slice(0, end));
  return paths;
}

export function scrubNote(note: Note): Note {
  return { ...note, path: scrubSecrets(note.path), reason: scrubSecrets(note.reason) };
}

/** One sync in progress: reads each file that has changed, and writes in batches. */
export class SyncRun {
  readonly outcome: Record<"added" | "updated" | "removed" | "unchanged", string[]> = {
    added: [],
    updated: [],
    removed: [],
    unchanged: [],
  };
  readonly notes: Note[] = [];
  readonly #store: Store;
  readonly #source: SourceRef;
  readonly #pipeline: Pipeline;
  readonly #isolated: IsolatedReader;
  readonly #signal: AbortSignal;
  /** Deleted last, so that a renamed file finds its vectors still there. */
  readonly #gone: KnownDocument[] = [];
  #documents: PreparedDocument[] = [];
  #updates: ((tx: Db) => Promise<unknown>)[] = [];
  #records: FileRecord[] = [];
  readonly #recordsAwaitingDeletion: FileRecord[] = [];
  #waitingRows = 0;

  constructor(store: Store, source: SourceRef, pipeline: Pipeline, isolated: IsolatedReader, signal: AbortSignal) {
    this.#pipeline = pipeline;
    this.#store = store;
    this.#source = source;
    this.#isolated = isolated;
    this.#signal = signal;
  }

  async take(
    item: SourceItem,
    known: KnownDocument[],
    record: FileRecord | undefined,
    skipsFailures: boolean,
  ): Promise<void> {
    const pipeline = this.#pipeline.version;
    const earlier = record ? notesOf(record) : [];
    const failed = earlier.some(({ kind, path }) => kind === "skipped" && path === item.path);
    if (
      record?.pipeline === pipeline &&
      item.stamp !== null &&
      item.stamp === record.stamp &&
      (skipsFailures || !failed)
    ) {
      if (!failed) for (const { path } of known) this.outcome.unchanged.push(path);
      for (const note of earlier) this.notes.push(note);
      return;
    }
    const unseen = new Map(known.map((document) => [document.path, document]));
    const warned = groupBy(
      earlier.filter(({ kind }) => kind === "warning"),
      ({ path }) => path,
    );
    const notes: Note[] = [];
    for await (const read of readFile(item, this.#isolated)) {
      this.#signal.throwIfAborted();
      const { path, readers } = read;
      try {
        if ("reason" in read) throw new OnrecordError("invalid_input", read.reason);
        const warnings =
          (await this.#takeDocument(item, read, unseen.get(path))) ?? warned.get(path)?.map(({ reason }) => reason);
        for (const reason of warnings ?? []) notes.push({ kind: "warning", path, reason });
        unseen.delete(path);
      } catch (error) {
        notes.push({ kind: "skipped", path, readers, reason: messageOf(error) });
      }
      if (++this.#waitingRows >= ROWS_PER_WRITE) await this.#flush();
    }

    // One bad file or member costs only itself, and its last good version stays searchable.
    const skipped = new Map(notes.filter(({ kind }) => kind === "skipped").map((note) => [note.path, note]));
    const goneBefore = this.#gone.length;
    for (const document of unseen.values()) {
      const note = pathsUpFrom(document.path)
        .map((path) => skipped.get(path))
        .find(Boolean);
      if (!note) this.#gone.push(document);
      else if (note.readers) this.#setReaders(document.id, note.readers);
    }
    const safe = notes.map(scrubNote);
    for (const note of safe) this.notes.push(note);
    const stamp = item.isUnsettled ? null : item.stamp;
    const fresh = {
      source_id: this.#source.id,
      path_hash: hashText(item.path),
      stamp,
      pipeline,
      notes: JSON.stringify(safe),
    };
    if (fresh.stamp === record?.stamp && fresh.notes === record.notes && record.pipeline === pipeline) return;
    (this.#gone.length > goneBefore ? this.#recordsAwaitingDeletion : this.#records).push(fresh);
  }

  async finish(withoutFile: KnownDocument[], vanishedFiles: string[]): Promise<void> {
    await this.#flush();
    const gone = [...this.#gone, ...withoutFile];
    this.outcome.removed = gone.map(({ path }) => path);
    if (gone.length + vanishedFiles.length === 0) return;
    await this.#write(async (tx) => {
      if (gone.length > 0)
        await deleteDocuments(
          tx,
          gone.map(({ id }) => id),
        );
      await forgetFiles(tx, this.#source.id, vanishedFiles);
      await saveFileRecords(tx, this.#recordsAwaitingDeletion);
    });
  }

  /** Returns the document's warnings, or nothing when it is unchanged. */
  async #takeDocument(
    item: SourceItem,
    safe: SafeText,
    known: KnownDocument | undefined,
  ): Promise<string[] | undefined> {
    const isSame = known?.pipeline === this.#pipeline.version && safe.hash === known.content_hash;
    const hasOtherReaders = known !== undefined && known.readers_hash !== hashReaders(safe.readers);
    if (isSame) {
      const { stamp, url } = item;
      if (stamp !== known.stamp)
        this.#updates.push((tx) =>
          tx.updateTable("documents").set({ stamp, url }).where("id", "=", known.id).execute(),
        );
      if (hasOtherReaders) this.#setReaders(known.id, safe.readers);
      this.outcome[hasOtherReaders ? "updated" : "unchanged"].push(safe.path);
      return undefined;
    }
    const document = await prepareDocument(item, safe, this.#pipeline);
    if (hasOtherReaders) this.#setReaders(known.id, safe.readers);
    this.#documents.push(document);
    this.#waitingRows += document.passages.length;
    this.outcome[known ? "updated" : "added"].push(safe.path);
    return document.warnings ?? [];
  }

  #setReaders(id: number, readers: string[] | undefined): void {
    this.#updates.push(async (tx) => {
      const audience = {
        audience_id: readers ? await storeAudience(tx, readers) : null,
        readers_hash: hashReaders(readers),
      };
      await tx.updateTable("documents").set(audience).where("id", "=", id).execute();
    });
  }

  async #flush(): Promise<void> {
    const [documents, updates, records] = [this.#documents.splice(0), this.#updates.splice(0), this.#records.splice(0)];
    this.#waitingRows = 0;
    if (documents.length + updates.length + records.length === 0) return;
    await this.#write(async (tx) => {
      const retired: string[][] = [];
      for (const document of documents) retired.push(await writeDocument(tx, this.#store, this.#source.id, document));
      if (retired.flat().length > 0) await retireVectors(tx, retired.flat());
      for (const update of updates) await update(tx);
      await saveFileRecords(tx, records);
    });
    await yieldToEventLoop();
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
