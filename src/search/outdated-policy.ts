import type { RankingPolicy } from "./searcher.ts";

const PLACES_LOST = 3;

/** A page that calls itself outdated yields to current ones that match about as well. */
export const outdatedPolicy: RankingPolicy = (hits) =>
  hits
    .map((hit, index) => ({ hit, place: hit.outdated ? index + PLACES_LOST + 0.5 : index }))
    .sort((a, b) => a.place - b.place)
    .map(({ hit }) => hit);
