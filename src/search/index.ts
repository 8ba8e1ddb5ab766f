export type { Hit } from "./hit.ts";
export { identifierLane } from "./identifier-lane.ts";
export { keywordLane } from "./keyword-lane.ts";
export { type LaneStatus, laneStatusSchema } from "./lane.ts";
export { outdatedPolicy } from "./outdated-policy.ts";
export { resultOf, resultSchema, search } from "./search.ts";
export { Searcher } from "./searcher.ts";
export { unavailable } from "./unavailable.ts";
export { vectorLane } from "./vector-lane.ts";
