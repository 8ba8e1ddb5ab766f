import { z } from "zod";
import type { Listing } from "../connectors/index.ts";
import type { Ingest, SourceRef } from "../ingest/index.ts";
import type { Supervision } from "../text/progress.ts";

export interface SourceServices {
  ingest: Ingest;
  /** The brain's own folder, which is never indexed. */
  home: string;
}

export const embedField = z.boolean().default(true).describe("Wait until vectors are stored too");

export const syncReportSchema = z.object({
  source: z.string(),
  added: z.int(),
  updated: z.int(),
  removed: z.int(),
  unchanged: z.int(),
  skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
  held: z.array(z.object({ path: z.string(), category: z.string() })),
  vectors: z.object({
    status: z.enum(["ok", "off", "unavailable", "not_requested"]),
    model: z.string().optional(),
    embedded: z.int(),
    reason: z.string().optional(),
  }),
});

export type SyncReport = z.infer<typeof syncReportSchema>;

export async function syncSource(
  ingest: Ingest,
  source: SourceRef,
  listing: Listing,
  embed: boolean,
  supervision: Supervision,
): Promise<SyncReport> {
  const counts = await ingest.sync(source, listing, supervision);
  const vectors = embed ? await ingest.embed(source, supervision) : { status: "not_requested" as const, embedded: 0 };
  return { source: source.name, ...counts, held: [], vectors };
}
