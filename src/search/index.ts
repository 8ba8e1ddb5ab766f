export { type Hit, hitsAt } from "./hit.ts";
export { identifierLane } from "./identifier-lane.ts";
export { keywordLane } from "./keyword-lane.ts";
export {
  type Entity,
  type Lane,
  type LaneRequest,
  type LaneStatus,
  laneStatusSchema,
} from "./lane.ts";
export { outdatedPolicy } from "./outdated-policy.ts";
export { citedOf, resultOf, resultSchema, search } from "./search.ts";
export { type Findings, type RankingPolicy, Searcher } from "./searcher.ts";
export { unavailable } from "./unavailable.ts";
export { vectorLane } from "./vector-lane.ts";
