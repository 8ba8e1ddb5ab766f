import type { Candidate } from "./hit.ts";

/** Smaller than the customary 60, so that a passage at the top of one lane is not buried by middling agreement. */
const RANK_OFFSET = 20;

export interface Ranking {
  name: string;
  weight: number;
  ids: readonly number[];
}

/** Reciprocal rank fusion: lanes' scores are not comparable, their ranks are. */
export function fuse(rankings: readonly Ranking[]): Candidate[] {
  const candidates = new Map<number, Candidate>();
  for (const { name, weight, ids } of rankings) {
    for (const [index, id] of ids.entries()) {
      const candidate = candidates.get(id) ?? { id, ranks: {}, score: 0 };
      candidate.ranks[name] = index + 1;
      candidate.score += weight / (RANK_OFFSET + index + 1);
      candidates.set(id, candidate);
    }
  }
  return [...candidates.values()].sort((a, b) => b.score - a.score || a.id - b.id);
}
