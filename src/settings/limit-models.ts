import type { Models } from "../models/index.ts";
import type { WorkLimit } from "../text/work-limit.ts";

/** Bounds the work that questions bring. Embedding for an import is never refused: each makes a few calls at a time. */
export function limitModels(models: Models, limit: WorkLimit): Models {
  const { embedder, reranker, extractor } = models;
  return {
    ...models,
    embedder: embedder && {
      ...embedder,
      embed: (texts, role, signal) =>
        role === "query" ? limit.run(() => embedder.embed(texts, role, signal)) : embedder.embed(texts, role, signal),
    },
    reranker: reranker && { ...reranker, score: (...request) => limit.run(() => reranker.score(...request)) },
    extractor: extractor && { ...extractor, extract: (...request) => limit.run(() => extractor.extract(...request)) },
  };
}
