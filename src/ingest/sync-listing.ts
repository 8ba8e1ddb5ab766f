import type { Listing } from "../connectors/index.ts";
import { IsolatedReader } from "../readers/index.ts";
import type { Store } from "../store/index.ts";
import { hashText } from "../text/hash.ts";
import { groupBy } from "../text/lists.ts";
import type { Supervision } from "../text/progress.ts";
import type { Note } from "./file-records.ts";
import type { Pipeline } from "./linker.ts";
import type { SourceRef } from "./source-registry.ts";
import { pathsUpFrom, SyncRun, scrubNote } from "./sync-run.ts";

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
}

/** Makes a source's documents match a listing. Each document is stored atomically, so a stopped run resumes. */
export async function syncListing(
  store: Store,
  source: SourceRef,
  listing: Listing,
  pipeline: Pipeline,
  { signal, progress }: Supervision,
): Promise<SyncOutcome> {
  const known = await store.db
    .selectFrom("documents")
    .select(["id", "path", "stamp", "content_hash", "pipeline", "readers_hash"])
    .where("source_id", "=", source.id)
    .where("deleted_at", "is", null)
    .execute();
  const stored = await store.db.selectFrom("source_files").selectAll().where("source_id", "=", source.id).execute();
  const records = new Map(stored.map((record) => [record.path_hash, record]));
  const listed = new Set(listing.items.map(({ path }) => path));
  const byFile = groupBy(known, ({ path }) => pathsUpFrom(path).find((outer) => listed.has(outer)));
  const isolated = new IsolatedReader(signal);
  const run = new SyncRun(store, source, pipeline, isolated, signal);
  const total = listing.items.length;

  try {
    for (const [done, item] of listing.items.entries()) {
      progress({ step: `Reading ${source.name}`, done, total });
      signal.throwIfAborted();
      const key = hashText(item.path);
      await run.take(item, byFile.get(item.path) ?? [], records.get(key), listing.skipsKnownFailures ?? false);
      records.delete(key);
    }
  } finally {
    isolated.close();
  }
  const isUnlisted = (path: string): boolean => listing.unlisted.some((top) => `${path}/`.startsWith(`${top}/`));
  await run.finish(
    (byFile.get(undefined) ?? []).filter(({ path }) => !isUnlisted(path)),
    [...records.keys()],
  );
  progress({ step: `Reading ${source.name}`, done: total, total });

  const notes = [...listing.skipped.map((file) => scrubNote({ ...file, kind: "skipped" })), ...run.notes];
  const skipped = notes.filter(({ kind }) => kind === "skipped");
  const knownPaths = new Set(known.map(({ path }) => path));
  return {
    ...run.outcome,
    skipped,
    warnings: notes.filter(({ kind }) => kind === "warning"),
    kept: new Set(skipped.map(({ path }) => path).filter((path) => knownPaths.has(path))),
  };
}
