import type { Db, Store } from "../store/index.ts";
import { messageOf } from "../text/errors.ts";
import type { Supervision } from "../text/progress.ts";
import { GitHistory } from "./git-history.ts";
import { deleteVersions, firstDayOf, writePastVersion } from "./history.ts";
import type { Pipeline } from "./linker.ts";
import { type PreparedDocument, prepareFile } from "./prepare-document.ts";
import { linkRows, nameRows, nodeRows } from "./write-links.ts";

export interface HistoryReport {
  documents: number;
  versions: number;
  shallow: boolean;
  skipped: { path: string; reason: string }[];
}

interface Committed {
  at: string;
  document: PreparedDocument;
}

/** Gives documents the earlier versions that git holds. Each is imported atomically, and a second run changes nothing. */
export async function importHistory(
  store: Store,
  folder: string,
  documents: readonly { id: number; path: string }[],
  pipeline: Pipeline,
  { signal, progress }: Supervision,
): Promise<HistoryReport> {
  const git = new GitHistory(folder, signal);
  const report: HistoryReport = { documents: 0, versions: 0, shallow: await git.isShallow(), skipped: [] };
  for (const [done, { id, path }] of documents.entries()) {
    progress({ step: "Reading history", done, total: documents.length });
    const committed: Committed[] = [];
    for (const revision of await git.revisions(path)) {
      const day = revision.at.slice(0, 10);
      try {
        const item = { path, stamp: null, read: () => git.read(revision), gitDate: async () => day };
        for await (const document of prepareFile(item, pipeline, signal)) {
          if (document.path === path) committed.push({ at: revision.at, document });
        }
      } catch (error) {
        signal.throwIfAborted();
        report.skipped.push({ path, reason: `its version of ${day}: ${messageOf(error)}` });
      }
    }
    const written = committed.length > 0 ? await store.write((tx) => writeHistory(tx, store, id, committed)) : 0;
    report.versions += written;
    report.documents += Math.sign(written);
  }
  progress({ step: "Reading history", done: documents.length, total: documents.length });
  return report;
}

/** Git speaks for the time up to its last commit. What syncs saw after that stays. */
async function writeHistory(
  tx: Db,
  store: Store,
  document_id: number,
  committed: readonly Committed[],
): Promise<number> {
  const { source_id } = await tx
    .selectFrom("documents")
    .select("source_id")
    .where("id", "=", document_id)
    .executeTakeFirstOrThrow();
  await store.lock(tx, `source:${source_id}`);
  const stored = await tx
    .selectFrom("document_versions")
    .innerJoin("documents", "documents.id", "document_versions.document_id")
    .select(["document_versions.id", "started_at", "ended_at", "content_hash"])
    .where("document_id", "=", document_id)
    .where("deleted_at", "is", null)
    .orderBy("started_at")
    .execute();
  const current = stored.find(({ ended_at }) => ended_at === null);
  if (!current) return 0;

  // Commits that have not been synced yet are not the past.
  const own = committed.findLastIndex(({ document }) => document.columns.content_hash === current.content_hash);
  const past = own >= 0 ? committed.slice(0, own) : committed.filter(({ at }) => at < current.started_at);
  const lastCommit = past.at(-1)?.at ?? "";
  const kept =
    own >= 0 ? [current] : stored.filter((version) => version === current || version.started_at > lastCommit);
  const until = committed[own]?.at ?? kept[0]?.started_at ?? current.started_at;
  await deleteVersions(
    tx,
    store,
    stored.filter((version) => !kept.includes(version)),
  );
  if (own >= 0)
    await tx.updateTable("document_versions").set({ started_at: until }).where("id", "=", current.id).execute();
  else if (past.length > 0) {
    const first = kept[0] ?? current;
    await tx
      .updateTable("past_versions")
      .set({ starts: until.slice(0, 10) })
      .where("version_id", "=", first.id)
      .execute();
  }

  for (const [index, { at: started_at, document }] of past.entries()) {
    const ended_at = past[index + 1]?.at ?? until;
    const { id: version_id } = await tx
      .insertInto("document_versions")
      .values({ document_id, started_at, ended_at, text: document.text })
      .returning("id")
      .executeTakeFirstOrThrow();
    const { value: date, origin: date_origin } = document.date ?? {
      value: started_at.slice(0, 10),
      origin: "git" as const,
    };
    await writePastVersion(tx, store, {
      version: {
        version_id,
        document_id,
        date,
        date_origin,
        starts: firstDayOf(started_at, date, index === 0),
        ends: ended_at.slice(0, 10),
        title: document.columns.title ?? null,
        outdated: document.columns.outdated,
        passage_count: document.passages.length,
        term_count: document.passages.reduce((sum, { terms }) => sum + terms.length, 0),
      },
      passages: document.passages.map(({ lines: [first_line, last_line], content, vectorKey, terms }) => ({
        document_id,
        started_at,
        first_line,
        last_line,
        content,
        terms,
        vector_key: vectorKey,
        term_count: terms.length,
      })),
      nodes: nodeRows(document_id, document.linked),
      links: linkRows(document_id, document.linked),
      names: nameRows(document.linked),
    });
  }
  return past.length;
}
