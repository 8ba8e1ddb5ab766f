import type { SelectQueryBuilder } from "kysely";
import { z } from "zod";
import type { PassageScope, View, VisibleTables } from "../access/index.ts";

export const laneStatusSchema = z.object({
  status: z
    .enum(["ok", "partial", "skipped", "off", "unavailable"])
    .describe(
      "skipped: not needed for this query or mode; off: turned off; partial and unavailable come with a reason",
    ),
  model: z.string().optional(),
  reason: z.string().optional(),
});

export type LaneStatus = z.infer<typeof laneStatusSchema>;

export type Mode = "keyword" | "hybrid" | "best";

/** What a search may return: the caller's view, narrowed by the filters. */
export interface Scope {
  documents: SelectQueryBuilder<VisibleTables, "documents", object>;
  passages: PassageScope;
}

export interface LaneRequest {
  query: string;
  mode: Mode;
  view: View;
  scope: Scope;
  limit: number;
  signal: AbortSignal;
}

/** One way of finding passages. */
export interface Lane {
  name: string;
  /** Its share in the fusion. */
  weight: number;
  /** Passage ids, best first. A lane that cannot serve says so in its status and does not reject. */
  search(request: LaneRequest): Promise<{ ids: number[]; status: LaneStatus }>;
}
