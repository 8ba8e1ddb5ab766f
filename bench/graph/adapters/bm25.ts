import type { Adapter } from "./adapter.ts";

const [SATURATION, LENGTH_NORMALISATION] = [1.2, 0.75];

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Textbook BM25 over whole pages. It shares no code with the product, so that it stays put as the product moves. */
export const bm25: Adapter = {
  name: "bm25",
  async index(pages) {
    const postings = new Map<string, Map<string, number>>();
    const lengths = new Map<string, number>();
    for (const { slug, markdown } of pages) {
      const words = wordsOf(markdown);
      lengths.set(slug, words.length);
      for (const word of words) {
        const counts = postings.get(word) ?? new Map<string, number>();
        postings.set(word, counts.set(slug, (counts.get(slug) ?? 0) + 1));
      }
    }
    const averageLength = [...lengths.values()].reduce((sum, length) => sum + length, 0) / pages.length;
    return {
      async search(question) {
        const scores = new Map<string, number>();
        for (const word of new Set(wordsOf(question))) {
          const counts = postings.get(word) ?? new Map<string, number>();
          const rarity = Math.log(1 + (pages.length - counts.size + 0.5) / (counts.size + 0.5));
          for (const [slug, count] of counts) {
            const length = 1 - LENGTH_NORMALISATION + (LENGTH_NORMALISATION * (lengths.get(slug) ?? 0)) / averageLength;
            scores.set(
              slug,
              (scores.get(slug) ?? 0) + (rarity * count * (SATURATION + 1)) / (count + SATURATION * length),
            );
          }
        }
        return [...scores].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).map(([slug]) => slug);
      },
    };
  },
};
