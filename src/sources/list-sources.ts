import { z } from "zod";
import { type Directory, decodeAudience } from "../access/index.ts";
import { defineAction } from "../action/index.ts";
import { describeAudience, visibilityFields } from "./visibility.ts";

export const listSources = defineAction({
  name: "list_sources",
  title: "List sources",
  description: "List the sources that you can see, with their size and when each was last synced.",
  role: "reader",
  effect: "read",
  everyday: true,
  input: z.strictObject({}),
  output: z.object({
    sources: z.array(
      z.object({
        name: z.string(),
        provider: z.string(),
        location: z.string().optional().describe("Shown to admins"),
        owner: z.string(),
        added_by: z.object({ name: z.string(), departed: z.boolean() }),
        ...visibilityFields,
        documents: z.int(),
        passages: z.int(),
        synced_at: z.string().nullable(),
        error: z.string().nullable().describe("Why the last sync failed"),
      }),
    ),
  }),
  async handler(_input, { view, caller }, { directory }: { directory: Directory }) {
    const sources = await view.db
      .selectFrom("sources")
      .innerJoin("audiences", "audiences.id", "sources.audience_id")
      .selectAll("sources")
      .select("audiences.grants")
      .orderBy("sources.id")
      .execute();
    const sizes = await view.db
      .selectFrom("documents")
      .select((eb) => [
        "source_id",
        eb.fn.countAll<number>().as("documents"),
        eb.fn.sum<number>("passage_count").as("passages"),
      ])
      .groupBy("source_id")
      .execute();
    const sizeOf = new Map(sizes.map((size) => [size.source_id, size]));
    // The server's paths, which errors name too, are for those who run it.
    const isAdmin = caller.roles.includes("admin");
    const contact = await directory.contacts();

    return {
      sources: sources.map((source) => ({
        name: source.name,
        provider: source.provider,
        location: isAdmin ? source.location : undefined,
        owner: source.owner,
        added_by: contact(source.created_by),
        ...describeAudience(decodeAudience(source.grants)),
        documents: sizeOf.get(source.id)?.documents ?? 0,
        passages: sizeOf.get(source.id)?.passages ?? 0,
        synced_at: source.synced_at,
        error: source.last_error && (isAdmin ? source.last_error : "The last sync failed. Tell an admin."),
      })),
    };
  },
});
