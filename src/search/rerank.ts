import type { Reranker } from "../models/index.ts";
import { textForModels } from "../text/passage-text.ts";
import type { Hit } from "./hit.ts";

const DEPTH = 30;

export async function rerank(reranker: Reranker, query: string, hits: Hit[], signal: AbortSignal): Promise<Hit[]> {
  const head = hits.slice(0, DEPTH);
  const scores = await reranker.score(query, head.map(textForModels), signal);
  const reranked = head
    .map((hit, index) => ({ ...hit, relevance: scores[index] ?? 0 }))
    .sort((a, b) => b.relevance - a.relevance)
    .map((hit, index) => ({ ...hit, ranks: { ...hit.ranks, rerank: index + 1 } }));
  return [...reranked, ...hits.slice(DEPTH)];
}
