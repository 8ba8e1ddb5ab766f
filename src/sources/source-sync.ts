import { z } from "zod";
import { findSource } from "../access/index.ts";
import { defineAction, sourceField } from "../action/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { embedField, type SourceServices, syncReportSchema, syncSource } from "./sync-source.ts";

export const sourceSync = defineAction({
  name: "source_sync",
  title: "Sync a source",
  description: "Bring one source up to date: new and changed documents come in, deleted ones leave.",
  role: "admin",
  effect: "write",
  audited: ["source"],
  input: z.strictObject({ source: sourceField, embed: embedField }),
  output: syncReportSchema,
  async handler(input, context, { ingest, home }: SourceServices) {
    const source = await findSource(context.view, input.source);
    const { listFolder } = await import("../connectors/index.ts");
    const listing = await listFolder(source.location, home, context.signal).catch(async (error: unknown) => {
      if (error instanceof OnrecordError) await ingest.sources.recordSync(source.id, error.message);
      throw error;
    });
    return syncSource(ingest, source, listing, input.embed, context);
  },
});
