import type { Reranker } from "../models/index.ts";
import { textForModels } from "../text/passage-text.ts";
import type { Hit } from "./hit.ts";

/** The second round is read only if the first holds nothing plainly relevant. Deeper finds no more. */
const DEPTH = { first: 12, second: 24 };
/** As a logit. */
const PLAINLY_RELEVANT = 3;
/** The reranker leans on shared words, so on paraphrases the lanes' opinion must still count. */
const FUSION_WEIGHT = 3;

export async function rerank(reranker: Reranker, query: string, hits: Hit[], signal: AbortSignal): Promise<Hit[]> {
  const read = (some: Hit[]): Promise<number[]> => reranker.score(query, some.map(textForModels), signal);
  const scores = await read(hits.slice(0, DEPTH.first));
  if (Math.max(...scores) < PLAINLY_RELEVANT) scores.push(...(await read(hits.slice(DEPTH.first, DEPTH.second))));
  const reranked = hits
    .slice(0, scores.length)
    .map((hit, index) => ({ ...hit, relevance: scores[index] ?? 0 }))
    .sort((a, b) => b.relevance - a.relevance)
    .map((hit, index) => ({
      ...hit,
      ranks: { ...hit.ranks, rerank: index + 1 },
      score: hit.relevance + FUSION_WEIGHT * Math.log(hit.score),
    }))
    .sort((a, b) => b.score - a.score);
  return [...reranked, ...hits.slice(scores.length)];
}
