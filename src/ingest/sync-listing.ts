import type { Listing } from "../connectors/index.ts";
import { IsolatedReader, packedFormatOf } from "../readers/index.ts";
import type { Store } from "../store/index.ts";
import { hashText } from "../text/hash.ts";
import { groupBy } from "../text/lists.ts";
import type { Supervision } from "../text/progress.ts";
import { type Note, pathsUpFrom } from "./file-records.ts";
import { holdsOf } from "./holds.ts";
import type { Pipeline } from "./linker.ts";
import type { ListedFile } from "./listed-file.ts";
import { ReadAhead } from "./read-ahead/read-ahead.ts";
import type { SourceRef } from "./source-registry.ts";
import { SyncRun, scrubNote } from "./sync-run.ts";

/** What became of each path. */
export interface SyncOutcome {
  added: string[];
  updated: string[];
  removed: string[];
  unchanged: string[];
  skipped: Note[];
  warnings: Note[];
  /** Those of the skipped paths that the source held before. */
  kept: Set<string>;
  /** Why the privacy floor had to work alone. */
  classifierFailure?: string;
  /** These come from a connector's first listing or its pilot: they are history rather than news. */
  isBackfill?: boolean;
}

/** Makes a source's documents match a listing. Each document is stored atomically, so a stopped run resumes. */
export async function syncListing(
  store: Store,
  source: SourceRef,
  listing: Listing,
  pipeline: Pipeline,
  { signal, progress }: Supervision,
): Promise<SyncOutcome> {
  if (listing.isPushed && listing.items.length === 0) {
    return { added: [], updated: [], removed: [], unchanged: [], skipped: [], warnings: [], kept: new Set() };
  }
  const listed = new Set(listing.items.map(({ path }) => path));
  // An archive or a mail holds documents whose paths are not known beforehand.
  const only = listing.isPushed && ![...listed].some(packedFormatOf) ? [...listed] : undefined;
  const known = await store.db
    .selectFrom("documents")
    .select(["id", "path", "stamp", "content_hash", "pipeline", "readers_hash"])
    .where("source_id", "=", source.id)
    .where("deleted_at", "is", null)
    .$if(only !== undefined, (query) => query.where("path", "in", only ?? []))
    .execute();
  const stored = await store.db.selectFrom("source_files").selectAll().where("source_id", "=", source.id).execute();
  const records = new Map(stored.map((record) => [record.path_hash, record]));
  const fileOf = ({ path }: { path: string }): string | undefined =>
    pathsUpFrom(path).find((outer) => listed.has(outer));
  const byFile = groupBy(known, fileOf);
  const holdsByFile = groupBy(await holdsOf(store, source.id, only), fileOf);
  const isolated = new IsolatedReader(signal);
  const run = new SyncRun(store, source, pipeline, isolated, signal, listing);
  const files = listing.items.map((item): ListedFile => {
    const key = hashText(item.path);
    const record = records.get(key);
    records.delete(key);
    return { item, record, known: byFile.get(item.path) ?? [], holds: holdsByFile.get(item.path) ?? [] };
  });
  const ahead = new ReadAhead(files, pipeline);
  const total = files.length;

  try {
    for (const [done, file] of files.entries()) {
      progress({ step: `Reading ${source.name}`, done, total });
      signal.throwIfAborted();
      await run.take(file, await ahead.draftOf(file.item.path));
    }
  } finally {
    ahead.close();
    isolated.close();
  }
  const isUnlisted = (path: string): boolean =>
    listing.isPushed || listing.unlisted.some((top) => `${path}/`.startsWith(`${top}/`));
  await run.finish(
    (byFile.get(undefined) ?? []).filter(({ path }) => !isUnlisted(path)),
    listing.isPushed ? [] : [...records.keys()],
    (holdsByFile.get(undefined) ?? []).filter(({ path }) => !isUnlisted(path)),
  );
  progress({ step: `Reading ${source.name}`, done: total, total });

  const notes = [...listing.skipped.map((file) => scrubNote({ ...file, kind: "skipped" })), ...run.notes];
  const skipped = notes.filter(({ kind }) => kind === "skipped");
  const knownPaths = new Set(known.map(({ path }) => path));
  return {
    ...run.outcome,
    classifierFailure: pipeline.screening.screen.failure,
    skipped,
    warnings: notes.filter(({ kind }) => kind === "warning"),
    kept: new Set(skipped.map(({ path }) => path).filter((path) => knownPaths.has(path))),
  };
}
