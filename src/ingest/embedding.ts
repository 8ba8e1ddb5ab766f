import { z } from "zod";
import { enqueue, handleJob, type JobHandler } from "../jobs/index.ts";
import type { Embedder } from "../models/index.ts";
import type { ModelSource } from "../settings/index.ts";
import { lacksVector, type Store } from "../store/index.ts";
import { inBatches } from "../text/lists.ts";
import { decodeContent, textForModels } from "../text/passage-text.ts";
import { dropUnusedVectors } from "./purge.ts";

/** Jobs cover fixed ranges of passage ids, so that every process queues the same ones and they merge. */
const PASSAGES_PER_JOB = 256;
/** An interruption loses a few times this much work. */
const TEXTS_PER_WRITE = 32;

const EMBED = { name: "embed", payload: z.object({ range: z.number(), sourceId: z.number() }) };

export interface QueuedEmbedding {
  jobIds: number[];
  passages: number;
}

/** Queues whatever lacks a vector of this model: new text, an interrupted run, or everything after a change of model. */
export async function queueEmbedding(store: Store, model: string, sourceId?: number): Promise<QueuedEmbedding> {
  const documents = await store.db
    .selectFrom("documents")
    .select(["id", "source_id"])
    .where("deleted_at", "is", null)
    .$if(sourceId !== undefined, (query) => query.where("source_id", "=", sourceId ?? 0))
    .execute();
  const sourceOf = new Map(documents.map(({ id, source_id }) => [id, source_id]));
  const jobs = new Map<string, z.infer<typeof EMBED.payload>>();
  const texts = new Set<number>();
  for (const { id, documentId, text } of await store.lookups.withoutVectors(model, [...sourceOf.keys()])) {
    const job = { range: Math.floor(id / PASSAGES_PER_JOB), sourceId: sourceOf.get(documentId) ?? 0 };
    jobs.set(`${job.sourceId}:${job.range}`, job);
    texts.add(text);
  }
  const inOrder = [...jobs].sort(([, a], [, b]) => a.range - b.range);
  const jobIds: number[] = [];
  for (const batch of inBatches(inOrder, 200)) {
    const queued = await store.write(async (tx) => {
      const ids: number[] = [];
      for (const [key, job] of batch) ids.push(await enqueue(tx, EMBED, job, key));
      return ids;
    });
    jobIds.push(...queued);
  }
  return { jobIds, passages: texts.size };
}

export function embedHandler(store: Store, models: ModelSource): JobHandler {
  return handleJob(EMBED, async ({ range, sourceId }, { signal, advance }) => {
    const { embedder } = await models.current();
    if (!embedder) return;
    const passages = await store.db
      .selectFrom("passages")
      // SQLite keeps the order of a cross join. Otherwise every job would start from all of the source's documents.
      .crossJoin("documents")
      .select(["passages.vector_key", "passages.content", "documents.title"])
      .whereRef("documents.id", "=", "passages.document_id")
      .where("documents.source_id", "=", sourceId)
      .where("documents.deleted_at", "is", null)
      .where("passages.id", ">=", range * PASSAGES_PER_JOB)
      .where("passages.id", "<", (range + 1) * PASSAGES_PER_JOB)
      .where((eb) => lacksVector(eb.ref("passages.vector_key"), embedder.id))
      .orderBy("passages.id")
      .execute();
    const texts = new Map(
      passages.map(({ vector_key, content, title }) => [
        vector_key,
        textForModels({ title, ...decodeContent(content) }),
      ]),
    );
    for await (const { keys, vectors } of embedAhead(embedder, texts, signal)) {
      await store.vectors.add(
        embedder.id,
        keys.flatMap((key, index) => (vectors[index] ? [{ key, vector: vectors[index] }] : [])),
      );
      // Their passages may have been purged while the model worked.
      await store.write((tx) => dropUnusedVectors(tx, store, keys));
      advance(keys.length);
    }
  });
}

/** Batch by batch, in order. The model works on the next ones while the caller writes. */
async function* embedAhead<Key>(
  embedder: Embedder,
  texts: ReadonlyMap<Key, string>,
  signal: AbortSignal,
): AsyncGenerator<{ keys: Key[]; vectors: Float32Array[] }> {
  const abandoned = new AbortController();
  const stop = AbortSignal.any([signal, abandoned.signal]);
  const waiting = [...inBatches([...texts], TEXTS_PER_WRITE)];
  const start = (batch: [Key, string][]) => {
    const vectors = embedder.embed(
      batch.map(([, text]) => text),
      "passage",
      stop,
    );
    // A failure is thrown when its turn comes, and must not count as unhandled before.
    vectors.catch(() => {});
    return { keys: batch.map(([key]) => key), vectors };
  };
  const started = waiting.splice(0, embedder.callsAtOnce ?? 1).map(start);
  try {
    for (let next = started.shift(); next; next = started.shift()) {
      signal.throwIfAborted();
      const vectors = await next.vectors;
      started.push(...waiting.splice(0, 1).map(start));
      yield { keys: next.keys, vectors };
    }
  } finally {
    abandoned.abort();
  }
}
