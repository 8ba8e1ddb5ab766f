import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { storeAudience } from "../access/index.ts";
import type { Listing, SourceItem } from "../connectors/index.ts";
import { scrubSecrets, type Verdict } from "../privacy/index.ts";
import type { IsolatedReader } from "../readers/index.ts";
import type { Db, Store } from "../store/index.ts";
import { messageOf, OnrecordError } from "../text/errors.ts";
import { hashText } from "../text/hash.ts";
import { groupBy } from "../text/lists.ts";
import { type FileRecord, forgetFiles, type Note, notesOf, pathsUpFrom, saveFileRecords } from "./file-records.ts";
import { hashReaders } from "./hash-readers.ts";
import { deleteHolds, type Hold, recordHolds } from "./holds.ts";
import type { Pipeline } from "./linker.ts";
import { hasSameStamp, type KnownDocument, type ListedFile } from "./listed-file.ts";
import { completeDraft, type Draft, type PreparedDocument, prepareDocument } from "./prepare-document.ts";
import { deleteDocuments, retireVectors } from "./purge.ts";
import { readFile, type SafeText } from "./read-file.ts";
import { type Screened, screenDocument } from "./screen-document.ts";
import type { SourceRef } from "./source-registry.ts";
import { writeDocument } from "./write-documents.ts";

/** About 50 ms of writing. Reading the next batch is the pause in which other processes get the lock. */
const ROWS_PER_WRITE = 400;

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
  readonly #listing: Listing;
  /** Deleted last, so that a renamed file finds its vectors still there. */
  readonly #gone: KnownDocument[] = [];
  #documents: PreparedDocument[] = [];
  #updates: ((tx: Db) => Promise<unknown>)[] = [];
  /** Written before the documents, since a hold can withdraw the version that is stored. */
  #holds: ((tx: Db) => Promise<unknown>)[] = [];
  /** Its attachments come next, and are held with it. */
  #heldConversation: { path: string; verdict: Verdict } | undefined;
  #records: FileRecord[] = [];
  readonly #recordsAwaitingDeletion: FileRecord[] = [];
  #waitingRows = 0;

  constructor(
    store: Store,
    source: SourceRef,
    pipeline: Pipeline,
    isolated: IsolatedReader,
    signal: AbortSignal,
    listing: Listing,
  ) {
    this.#listing = listing;
    this.#pipeline = pipeline;
    this.#store = store;
    this.#source = source;
    this.#isolated = isolated;
    this.#signal = signal;
  }

  /** With a `draft`, the file is not read again. */
  async take(file: ListedFile, draft: Draft | undefined): Promise<void> {
    const { item, known, holds, record } = file;
    const pipeline = this.#pipeline.version;
    const earlier = record ? notesOf(record) : [];
    const failed = earlier.some(({ kind, path }) => kind === "skipped" && path === item.path);
    if (hasSameStamp(file, this.#pipeline) && (this.#listing.skipsKnownFailures || !failed)) {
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
    const unseenHolds = groupBy(holds, ({ path }) => path);
    for await (const read of draft ? [draft] : readFile(item, this.#isolated)) {
      this.#signal.throwIfAborted();
      const { path } = read;
      const readers = "passages" in read ? undefined : read.readers;
      try {
        if ("reason" in read) throw new OnrecordError("invalid_input", read.reason);
        const warnings =
          (await this.#takeDocument(item, read, unseen.get(path), unseenHolds.get(path) ?? [])) ??
          warned.get(path)?.map(({ reason }) => reason);
        for (const reason of warnings ?? []) notes.push({ kind: "warning", path, reason });
        unseen.delete(path);
        unseenHolds.delete(path);
      } catch (error) {
        this.#signal.throwIfAborted();
        // What was screened so far is kept, and the next sync goes on from there.
        if (error instanceof OnrecordError && error.code === "unavailable") {
          await this.#flush();
          throw error;
        }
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
    const lapsed = [...unseenHolds.values()]
      .flat()
      .filter(({ path }) => !pathsUpFrom(path).some((outer) => skipped.has(outer)));
    if (lapsed.length > 0) this.#updates.push((tx) => deleteHolds(tx, lapsed));
    const safe = notes.map(scrubNote);
    for (const note of safe) this.notes.push(note);
    if (this.#listing.isPushed) return;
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

  async finish(withoutFile: KnownDocument[], vanishedFiles: string[], lapsedHolds: Hold[]): Promise<void> {
    if (lapsedHolds.length > 0) this.#updates.push((tx) => deleteHolds(tx, lapsedHolds));
    await this.#flush();
    const gone = [...this.#gone, ...withoutFile];
    for (const { path } of gone) this.outcome.removed.push(path);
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
    read: SafeText | Draft,
    known: KnownDocument | undefined,
    holds: Hold[],
  ): Promise<string[] | undefined> {
    if ("passages" in read) return this.#add(await completeDraft(item, read), known);
    const isStored = ({ hash }: SafeText): boolean =>
      known?.pipeline === this.#pipeline.version && hash === known.content_hash;
    if (known && isStored(read) && !read.capture?.sanitize) return this.#keep(item, read, known);
    const safe = await this.#screen(item, read, holds);
    if (!safe) {
      if (known) this.outcome.removed.push(read.path);
      return [];
    }
    if (known && isStored(safe)) return this.#keep(item, safe, known);
    return this.#add(await prepareDocument(item, safe, this.#pipeline), known);
  }

  #add(document: PreparedDocument, known: KnownDocument | undefined): string[] {
    if (known && known.readers_hash !== document.columns.readers_hash) this.#setReaders(known.id, document.grants);
    this.#documents.push(document);
    this.#waitingRows += document.passages.length;
    this.outcome[known ? "updated" : "added"].push(document.path);
    return document.warnings ?? [];
  }

  #keep({ stamp, url }: SourceItem, { path, readers }: SafeText, known: KnownDocument): undefined {
    const hasOtherReaders = known.readers_hash !== hashReaders(readers);
    if (stamp !== known.stamp)
      this.#updates.push((tx) => tx.updateTable("documents").set({ stamp, url }).where("id", "=", known.id).execute());
    if (hasOtherReaders) this.#setReaders(known.id, readers);
    this.outcome[hasOtherReaders ? "updated" : "unchanged"].push(path);
  }

  /** Returns what may be stored, and queues the record of what may not. */
  async #screen(item: SourceItem, read: SafeText, holds: Hold[]): Promise<Screened["allowed"]> {
    const { screening } = this.#pipeline;
    const mail = this.#heldConversation;
    const attachedTo = mail && read.path.startsWith(`${mail.path}/`) ? mail.verdict : undefined;
    const screened = await screenDocument(read, screening, holds, this.#signal, attachedTo);
    const [first] = screened.held;
    if (first && read.isConversation && !attachedTo)
      this.#heldConversation = { path: read.path, verdict: first.verdict };
    if (screened.held.length + holds.length > 0) {
      const { path, text: content, capture: details } = read;
      const sealed =
        first && details && this.#listing.isPushed
          ? await screening.seal({ path, content, url: item.url, details })
          : undefined;
      this.#holds.push((tx) => recordHolds(tx, this.#source.id, read, screened, sealed));
    }
    return screened.allowed;
  }

  #setReaders(id: number, readers: readonly string[] | undefined): void {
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
    const holds = this.#holds.splice(0);
    this.#waitingRows = 0;
    if (holds.length + documents.length + updates.length + records.length === 0) return;
    await this.#write(async (tx) => {
      for (const record of holds) await record(tx);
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
