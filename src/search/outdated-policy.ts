import type { RankingPolicy } from "./searcher.ts";

const PLACES_LOST = 3;

/** A page that calls itself outdated says so, and yields to current ones that match about as well. */
export const outdatedPolicy: RankingPolicy = async (hits) =>
  hits
    .map((hit, index) =>
      hit.outdated
        ? { hit: { ...hit, notices: [...hit.notices, "marked outdated"] }, place: index + PLACES_LOST + 0.5 }
        : { hit, place: index },
    )
    .sort((a, b) => a.place - b.place)
    .map(({ hit }) => hit);
