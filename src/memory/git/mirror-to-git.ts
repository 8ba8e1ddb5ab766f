import { join } from "node:path";
import type { View } from "../../access/index.ts";
import { renameOver } from "../../disk/index.ts";
import type { MemoryChange } from "../../ingest/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import { groupBy } from "../../text/lists.ts";
import { withEvidence } from "../list-entries.ts";
import { renderEntryFile } from "./entry-file.ts";
import { putFile, readMarkdownFiles } from "./files.ts";
import type { HandEdits } from "./hand-edits.ts";
import { Repository } from "./repository.ts";

const NOT_AN_ENTRY = "README.md";

export interface GitReport {
  commits: number;
  proposals: string[];
  /** Hand edits that could not become proposals. Each is kept beside its file. */
  refused: { path: string; reason: string; kept_as: string }[];
}

/**
 * Brings a repository in line with what `view`, the organisation's, shows. Files are written before they are
 * committed and each names its version, so a run that stops anywhere is finished by the next.
 */
export function mirrorToGit(
  folder: string,
  env: NodeJS.ProcessEnv,
  view: View,
  handEdits: HandEdits,
): Promise<GitReport> {
  const repository = new Repository(folder, env);
  return repository.use(() => catchUp(repository, folder, view, handEdits));
}

async function catchUp(repository: Repository, folder: string, view: View, handEdits: HandEdits): Promise<GitReport> {
  const committed = await repository.committedChanges();
  const published = await view.db
    .selectFrom("memory_changes")
    .selectAll()
    .where("status", "=", "published")
    .orderBy("sequence")
    .execute();
  const current = published.filter(({ is_current }) => is_current);
  const pathOf = new Map(current.map(({ entry_id, path }) => [entry_id, path]));
  const missing = [...groupBy(published, ({ entry_id }) => entry_id).values()]
    .flatMap((versions) => versions.slice(versions.findLastIndex(({ id }) => committed.has(id)) + 1))
    .filter(({ entry_id }) => pathOf.has(entry_id))
    .sort((a, b) => a.sequence - b.sequence);
  const saves = [...new Set([...current, ...missing])].filter(({ kind }) => kind === "save");
  const texts = new Map((await withEvidence(view, saves)).map((entry) => [entry.change.id, renderEntryFile(entry)]));
  const wanted = new Map(current.map(({ id, path }) => [path, texts.get(id)]));

  const report: GitReport = { commits: 0, proposals: [], refused: [] };
  const files = await readMarkdownFiles(folder);
  files.delete(NOT_AN_ENTRY);
  const state = {
    versions: new Map(published.map((version) => [version.id, version])),
    entries: new Map(current.map((entry) => [entry.path, entry])),
  };
  for (const [path, text] of files) {
    if (text === wanted.get(path)) continue;
    try {
      const proposal = await handEdits.proposeFile(path, text, state);
      if (proposal) report.proposals.push(proposal);
    } catch (error) {
      if (!(error instanceof OnrecordError) || error.code === "unavailable") throw error;
      const kept_as = `${path}.${Date.now()}.refused`;
      await renameOver(join(folder, path), join(folder, kept_as));
      report.refused.push({ path, reason: error.message, kept_as });
    }
  }
  const removed = current.filter(({ id, kind, path }) => kind === "save" && committed.has(id) && !files.has(path));
  // A file that was withdrawn while its entry was narrower is absent through nobody's hand.
  const lastWritten = removed.length > 0 ? await repository.pathsLastWritten() : [];
  for (const entry of removed.filter(({ path }) => lastWritten.includes(path)))
    report.proposals.push(await handEdits.proposeDeletion(entry));

  // What someone has staged by hand must not ride in a commit that names a reviewer.
  if (missing.length > 0) await repository.unstage();
  for (const change of missing) {
    const path = pathOf.get(change.entry_id) ?? change.path;
    await putFile(folder, path, texts.get(change.id));
    const [author, date] = [change.author, change.decided_at ?? undefined];
    await repository.commit({ paths: [path], message: messageOf(change), author, date, change: change.id });
    report.commits += 1;
  }

  const paths = [...new Set([...wanted.keys(), ...files.keys()])];
  for (const path of paths) if (files.get(path) !== wanted.get(path)) await putFile(folder, path, wanted.get(path));
  const tracked = (await repository.trackedPaths()).filter((path) => path.endsWith(".md") && path !== NOT_AN_ENTRY);
  const message = "Match the approved memory\n\nHand edits wait as proposals, and only company-wide entries stay.\n";
  if (await repository.commit({ paths: [...new Set([...paths, ...tracked])], message })) report.commits += 1;
  return report;
}

function messageOf({ kind, version, key, author, reviewer }: MemoryChange): string {
  const verb = kind === "delete" ? "Delete" : version === 1 ? "Add" : "Update";
  return `${verb} ${key}\n\nProposed-by: ${author}\nReviewed-by: ${reviewer ?? "nobody (published directly)"}`;
}
