import type { Listing } from "../connectors/index.ts";
import type { JobHandler, JobRunner } from "../jobs/index.ts";
import type { ModelSource } from "../settings/index.ts";
import type { Store } from "../store/index.ts";
import type { Capture } from "../text/capture.ts";
import { OnrecordError } from "../text/errors.ts";
import type { Supervision } from "../text/progress.ts";
import { embedHandler, queueEmbedding } from "./embedding.ts";
import { deleteHolds, holdsOf } from "./holds.ts";
import { type Pipeline, pipelineOf } from "./linker.ts";
import { deleteDocuments, PURGE, purgeHandler } from "./purge.ts";
import { rebuildIndexes } from "./rebuild-indexes.ts";
import type { Screening } from "./screen-document.ts";
import { type SourceRef, SourceRegistry } from "./source-registry.ts";
import type { SyncOutcome } from "./sync-listing.ts";

export interface EmbeddingReport {
  status: "ok" | "off" | "unavailable";
  model?: string;
  reason?: string;
}

/** Hears of a sync once its text is stored. */
export type SyncListener = (source: SourceRef, outcome: SyncOutcome, supervision: Supervision) => Promise<void>;

/** What the composition root hands to ingest. */
export interface IngestHooks {
  linking(): Promise<Pick<Pipeline, "linkers" | "startThread">>;
  screening(): Promise<Screening>;
  listeners: readonly SyncListener[];
}

export function ingestJobs(store: Store, models: ModelSource): JobHandler[] {
  return [embedHandler(store, models), purgeHandler(store)];
}

/** The one way in for content. */
export class Ingest {
  readonly sources: SourceRegistry;
  readonly #store: Store;
  readonly #models: ModelSource;
  readonly #jobs: JobRunner;
  readonly #hooks: IngestHooks;

  constructor(store: Store, models: ModelSource, jobs: JobRunner, hooks: IngestHooks) {
    this.sources = new SourceRegistry(store);
    this.#store = store;
    this.#models = models;
    this.#jobs = jobs;
    this.#hooks = hooks;
  }

  /** Text is searchable when this returns; vectors follow through `embed` or a worker. */
  async sync(source: SourceRef, listing: Listing, supervision: Supervision): Promise<SyncOutcome> {
    try {
      const { syncListing } = await import("./sync-listing.ts");
      const outcome = await syncListing(this.#store, source, listing, await this.pipeline(), supervision);
      await this.sources.recordSync(source.id);
      await this.purge(supervision);
      for (const listener of this.#hooks.listeners) await listener(source, outcome, supervision);
      return outcome;
    } catch (error) {
      if (error instanceof OnrecordError && error.code === "unavailable")
        await this.sources.recordSync(source.id, error.message);
      throw error;
    } finally {
      listing.close();
    }
  }

  /** Stores captures by the same path as files, and leaves the source's other documents alone. */
  async push(source: SourceRef, captures: readonly Capture[], supervision: Supervision): Promise<SyncOutcome> {
    const { pushedListing } = await import("./read-capture.ts");
    return this.sync(source, pushedListing(captures), supervision);
  }

  /** One page of a connector's sync, which records its own end and purges once. */
  async pushPage(
    source: SourceRef,
    captures: readonly Capture[],
    { pipeline, isBackfill }: { pipeline: Pipeline; isBackfill: boolean },
    supervision: Supervision,
  ): Promise<SyncOutcome> {
    const [{ pushedListing }, { syncListing }] = await Promise.all([
      import("./read-capture.ts"),
      import("./sync-listing.ts"),
    ]);
    const stored = await syncListing(this.#store, source, pushedListing(captures), pipeline, supervision);
    const outcome = { ...stored, isBackfill };
    for (const listener of this.#hooks.listeners) await listener(source, outcome, supervision);
    return outcome;
  }

  /** For text that its author can mend, such as a draft: rejects when the privacy screen would hold any of it. */
  async refuseSensitive(markdown: string, signal: AbortSignal): Promise<void> {
    const { refuseSensitive } = await import("./screen-document.ts");
    await refuseSensitive(markdown, await this.#hooks.screening(), signal);
  }

  async pipeline(): Promise<Pipeline> {
    const { linkers, startThread } = await this.#hooks.linking();
    return { ...pipelineOf(linkers, await this.#hooks.screening()), startThread };
  }

  async remove(source: SourceRef, supervision: Supervision): Promise<void> {
    await this.sources.remove(source.id);
    await this.purge(supervision);
  }

  async removeDocument(
    source: SourceRef,
    { id, path }: { id: number; path: string },
    supervision: Supervision,
  ): Promise<void> {
    const holds = await holdsOf(this.#store, source.id, [path]);
    await this.#store.write(async (tx) => {
      await this.#store.lock(tx, `source:${source.id}`);
      await deleteHolds(tx, holds);
      await deleteDocuments(tx, [id]);
    });
    await this.purge(supervision);
  }

  /** Waits until the source's passages have vectors. A model that cannot serve is reported, not thrown. */
  async embed(source: SourceRef, { signal, progress }: Supervision): Promise<EmbeddingReport> {
    const { embedder } = await this.#models.current();
    if (!embedder) return { status: "off" };
    const { jobIds, passages } = await queueEmbedding(this.#store, embedder.id, source.id);
    const step = `Embedding ${source.name}`;
    let embedded = 0;
    const advance = (count: number): void => {
      embedded += count;
      progress({ step, done: Math.min(embedded, passages), total: passages });
    };
    try {
      await this.#jobs.finish(jobIds, { signal, advance });
      if (embedded < passages) progress({ step, done: passages, total: passages });
      return { status: "ok", model: embedder.id };
    } catch (error) {
      if (!(error instanceof OnrecordError) || signal.aborted) throw error;
      return { status: "unavailable", model: embedder.id, reason: error.message };
    }
  }

  /** For workers: queues vectors for whatever has none, in every source. */
  async queueMissingVectors(): Promise<void> {
    const { embedder } = await this.#models.current();
    if (!embedder) return;
    // Queueing for a model that cannot serve would only pile up dead jobs.
    const { dead } = await this.#jobs.counts();
    if (dead > 0) await embedder.embed(["ready"], "query");
    await queueEmbedding(this.#store, embedder.id);
  }

  /** Makes the search index again from the stored passages and vectors. Other writers wait until it is done. */
  rebuildIndexes(): Promise<{ passages: number }> {
    return rebuildIndexes(this.#store);
  }

  /** Also finishes what an interrupted run left. A purge that fails stays queued, with its text already hidden. */
  async purge({ signal }: Supervision): Promise<void> {
    while (await this.#jobs.runNext({ signal, advance: () => {} }, { kinds: [PURGE.name] }));
  }
}

/** The hash that a text file would be stored under now; undefined if it cannot be read as one. */
export async function hashOfTextFile(path: string, read: () => Promise<Uint8Array>): Promise<string | undefined> {
  const { readText } = await import("./read-file.ts");
  return (await readText(path, read).catch(() => undefined))?.hash;
}
