import type { SelectQueryBuilder } from "kysely";
import { z } from "zod";
import type { DocumentScope, View, VisibleTables } from "../access/index.ts";
import { placeFields } from "../action/index.ts";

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

export const entitySchema = z.object({
  name: z.string(),
  source: z.string().nullable(),
  path: z.string().nullable().describe("Its own page, if it has one"),
  relation: z.string(),
  departed: z.boolean().optional().describe("A person who has left"),
  evidence: z.array(z.object({ ...placeFields, citation: z.string(), quote: z.string() })),
});

export type Entity = z.infer<typeof entitySchema>;

export type Mode = "keyword" | "hybrid" | "best";

/** What a search may return: the caller's view, narrowed by the filters. */
export interface Scope {
  documents: DocumentScope;
  passages: SelectQueryBuilder<VisibleTables, "passages", object>;
}

export interface LaneRequest {
  query: string;
  mode: Mode;
  view: View;
  scope: Scope;
  limit: number;
  signal: AbortSignal;
}

export interface LaneResult {
  /** Passages, best first. */
  ids: number[];
  status: LaneStatus;
  /** When a lane knows the very answers, they are returned and its passages lead, whatever the reranker thinks. */
  entities?: Entity[];
}

/** One way of finding passages. */
export interface Lane {
  name: string;
  /** Its share in the fusion. */
  weight: number;
  /** A lane that cannot serve says so in its status and does not reject. */
  search(request: LaneRequest): Promise<LaneResult>;
}
