import { queryTermsOf } from "../text/terms.ts";
import type { Lane } from "./lane.ts";

const SATURATION = 1.2;
const LENGTH_NORMALISATION = 0.75;

/** BM25. Its statistics count only what is in scope, so hidden documents cannot move the ranking. */
export const keywordLane: Lane = {
  name: "keyword",
  // Shared words mislead more often than shared meaning does.
  weight: 0.6,
  async search({ query, view, scope, limit }) {
    const totals = await scope.documents
      .select(({ fn }) => [
        fn.sum<number | null>("passage_count").as("passages"),
        fn.sum<number | null>("term_count").as("terms"),
      ])
      .executeTakeFirstOrThrow();
    const averageLength = (totals.terms ?? 0) / (totals.passages ?? 1) || 1;

    const scores = new Map<number, number>();
    for (const term of queryTermsOf(query)) {
      const postings = await view.postings(term, scope.passages);
      const others = Math.max(0, (totals.passages ?? 0) - postings.length);
      const rarity = Math.log(1 + (others + 0.5) / (postings.length + 0.5));
      for (const { id, frequency, term_count } of postings) {
        const lengthFactor = 1 - LENGTH_NORMALISATION + (LENGTH_NORMALISATION * term_count) / averageLength;
        const gain = (rarity * frequency * (SATURATION + 1)) / (frequency + SATURATION * lengthFactor);
        scores.set(id, (scores.get(id) ?? 0) + gain);
      }
    }
    const ranked = [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
    return { ids: ranked.slice(0, limit).map(([id]) => id), status: { status: "ok" } };
  },
};
