import type { Reranker } from "../models/index.ts";
import { textForModels } from "../text/passage-text.ts";
import type { Hit } from "./hit.ts";

/** Deeper costs time and finds no more. */
const DEPTH = 24;
/** The reranker leans on shared words, so on paraphrases the lanes' opinion must still count. */
const FUSION_WEIGHT = 3;

export async function rerank(reranker: Reranker, query: string, hits: Hit[], signal: AbortSignal): Promise<Hit[]> {
  const head = hits.slice(0, DEPTH);
  const scores = await reranker.score(query, head.map(textForModels), signal);
  const reranked = head
    .map((hit, index) => ({ ...hit, relevance: scores[index] ?? 0 }))
    .sort((a, b) => b.relevance - a.relevance)
    .map((hit, index) => ({
      ...hit,
      ranks: { ...hit.ranks, rerank: index + 1 },
      score: hit.relevance + FUSION_WEIGHT * Math.log(hit.score),
    }))
    .sort((a, b) => b.score - a.score);
  return [...reranked, ...hits.slice(DEPTH)];
}
