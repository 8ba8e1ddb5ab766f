import { realpath } from "node:fs/promises";
import { z } from "zod";
import { actingFor, visibleSources } from "../access/index.ts";
import { defineAction, pathField } from "../action/index.ts";
import { loadFileSources } from "../connectors/index.ts";
import { scrubSecrets } from "../privacy/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { isGitUrl, listLocation, repositoryOf } from "./locations.ts";
import { holds, refuseOverlap } from "./overlap.ts";
import { namesForFolder, sourceNameSchema } from "./source-names.ts";
import { embedField, type SourceServices, syncReportSchema, syncSource } from "./sync-source.ts";
import { grantsField } from "./visibility.ts";

export const addFolder = defineAction({
  name: "add_folder",
  title: "Add a folder",
  description:
    "Index a folder or file on the brain's own machine, or a git URL. Adding it again reads only what changed.",
  role: "admin",
  effect: "write",
  audited: ["audience"],
  input: z.strictObject({
    path: pathField,
    name: sourceNameSchema.optional().describe("By default, the folder's name"),
    audience: grantsField
      .optional()
      .describe("Principals and group:NAME entries who may see it, beside you. By default, the organisation"),
    embed: embedField,
  }),
  output: syncReportSchema,
  async handler({ path, name, audience, embed }, context, { ingest, home }: SourceServices) {
    const { checkoutsFolder, checkRemote, locateFolder } = await loadFileSources();
    const location = isGitUrl(path) ? checkRemote(path) : await locateFolder(path);
    if (scrubSecrets(location) !== location) {
      throw new OnrecordError(
        "invalid_input",
        "That path holds what looks like a secret, and would be stored. Rename it.",
      );
    }
    const local = isGitUrl(location) ? await locateLocalRemote(location, locateFolder) : location;
    if (holds(checkoutsFolder(await realpath(home).catch(() => home)), local)) {
      throw new OnrecordError(
        "forbidden",
        "That is the brain's own copy of a repository. Add the repository's URL instead.",
      );
    }
    const visible = await visibleSources(context.view);
    const existing = visible.find(
      (source) => source.location === location && (name === undefined || source.name === name),
    );
    const listing = await listLocation(location, home, context.signal);
    if (!existing)
      await refuseOverlap({ location: local, listing, audienceGiven: audience !== undefined }, context.view, ingest);
    if (existing && audience) await ingest.sources.changeAudience(existing.id, () => audience);
    const source =
      existing ??
      (await ingest.sources.create({
        names:
          name === undefined
            ? namesForFolder(isGitUrl(location) ? repositoryOf(location).replace(":", "/") : location)
            : [name],
        provider: isGitUrl(location) ? "git" : "folder",
        location,
        owner: actingFor(context.caller),
        created_by: context.caller.name,
        audience: audience ?? "organisation",
      }));
    context.note({ source: source.name });
    return syncSource(ingest, source, listing, embed, context);
  },
});

/** A file:// URL reaches a folder of this machine, and must pass the same checks. */
async function locateLocalRemote(url: string, locate: (path: string) => Promise<string>): Promise<string> {
  const repository = repositoryOf(url);
  return /^file:/i.test(url) ? locate(repository).catch(() => repository) : repository;
}
