import { z } from "zod";
import type { View } from "../access/index.ts";
import { collisionSchema } from "./check/collision.ts";

export const alertSchema = z.object({
  proposal: z.string().describe("source:path of a proposed record, or PROPOSAL and a draft's id"),
  created_at: z.string(),
  delivered_at: z.string().nullable().describe("When the webhook took it"),
  collisions: z.array(collisionSchema),
});

/** Newest first. */
export async function readAlerts(view: View, limit: number, id?: number): Promise<z.infer<typeof alertSchema>[]> {
  const rows = await view.db
    .selectFrom("alerts")
    .leftJoin("drafts", "drafts.id", "alerts.draft_id")
    .leftJoin("documents", "documents.id", "alerts.document_id")
    .leftJoin("sources", "sources.id", "documents.source_id")
    .select([
      "alerts.created_at",
      "delivered_at",
      "collisions",
      "drafts.name as draft",
      "sources.name as source",
      "path",
    ])
    .$if(id !== undefined, (query) => query.where("alerts.id", "=", id ?? 0))
    .orderBy("alerts.id", "desc")
    .limit(limit)
    .execute();
  return rows.map(({ draft, source, path, collisions, ...times }) => ({
    proposal: draft === null ? `${source}:${path}` : `PROPOSAL ${draft}`,
    ...times,
    collisions: z.array(collisionSchema).parse(JSON.parse(collisions)),
  }));
}
