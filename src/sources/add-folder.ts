import { realpath } from "node:fs/promises";
import { join, sep } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { z } from "zod";
import { actingFor, type Source, visibleSources } from "../access/index.ts";
import { defineAction, pathField } from "../action/index.ts";
import type { Ingest } from "../ingest/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { isGitUrl, listLocation } from "./locations.ts";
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
    const { checkoutsFolder, checkRemote, locateFolder } = await import("../connectors/index.ts");
    const location = isGitUrl(path) ? checkRemote(path) : await locateFolder(path);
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
    if (!existing) await refuseHiddenOverlap(local, visible, ingest);
    const listing = await listLocation(location, home, context.signal);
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

/** Indexing a restricted folder a second time would quietly publish it. */
async function refuseHiddenOverlap(location: string, visible: readonly Source[], ingest: Ingest): Promise<void> {
  const hidden = (await ingest.sources.all()).filter(({ id }) => !visible.some((source) => source.id === id));
  if (
    hidden.some(
      (source) => holds(repositoryOf(source.location), location) || holds(location, repositoryOf(source.location)),
    )
  ) {
    throw new OnrecordError(
      "forbidden",
      "That folder overlaps a source that you cannot see. Have that source shared with you first, or choose another folder.",
    );
  }
}

function holds(outer: string, inner: string): boolean {
  return join(inner, sep).startsWith(join(outer, sep));
}

/** A git URL without its branch and ending, and a file:// one as its path. A folder is itself. */
function repositoryOf(location: string): string {
  return isGitUrl(location) ? location.replace(/(?:\/?\.git)?(?:#.*)?$/, "").replace(/^file:\/\/[^/]*/i, "") : location;
}

/** A file:// URL reaches a folder of this machine, and must pass the same checks. */
async function locateLocalRemote(url: string, locate: (path: string) => Promise<string>): Promise<string> {
  const repository = repositoryOf(url);
  return /^file:/i.test(url) ? locate(percentDecode(repository)).catch(() => repository) : repository;
}
