import { z } from "zod";
import { actingFor, grantSchema, visibleSources } from "../access/index.ts";
import { defineAction, pathField } from "../action/index.ts";
import { namesForFolder, sourceNameSchema } from "./source-names.ts";
import { embedField, type SourceServices, syncReportSchema, syncSource } from "./sync-source.ts";

export const addFolder = defineAction({
  name: "add_folder",
  title: "Add a folder",
  description: "Index a folder or file on the brain's own machine. Adding it again reads only what changed.",
  role: "admin",
  effect: "write",
  audited: ["name", "audience"],
  input: z.strictObject({
    path: pathField,
    name: sourceNameSchema.optional().describe("By default, the folder's name"),
    audience: z
      .array(grantSchema)
      .max(1000)
      .optional()
      .describe("Principals and group:NAME entries who may see it, beside you. By default, the organisation"),
    embed: embedField,
  }),
  output: syncReportSchema,
  async handler({ path, name, audience, embed }, context, { ingest, home }: SourceServices) {
    const { listFolder, locateFolder } = await import("../connectors/index.ts");
    const location = await locateFolder(path);
    const listing = await listFolder(location, home, context.signal);

    const existing = (await visibleSources(context.view)).find(
      (source) => source.location === location && (name === undefined || source.name === name),
    );
    if (existing && audience) await ingest.sources.setAudience(existing.id, audience);
    const source =
      existing ??
      (await ingest.sources.create({
        names: name === undefined ? namesForFolder(location) : [name],
        provider: "folder",
        location,
        owner: actingFor(context.caller),
        audience: audience ?? "organisation",
      }));
    return syncSource(ingest, source, listing, embed, context);
  },
});
