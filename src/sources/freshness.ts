import { lstatSync, type Stats } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { View } from "../access/index.ts";
import { hashOfTextFile } from "../ingest/index.ts";
import type { RankingPolicy } from "../search/index.ts";
import { stampOf } from "../text/file-stamp.ts";

const LARGEST_COMPARED_BYTES = 2_000_000;

/** Says so when a result's file is no longer what was indexed. */
export const freshnessPolicy: RankingPolicy = async (hits, { view, limit }) => {
  const notices = await staleNotices(
    view,
    hits.slice(0, limit).map((hit) => hit.documentId),
  );
  return hits.map((hit) => {
    const notice = notices.get(hit.documentId);
    return notice ? { ...hit, notices: [...hit.notices, notice] } : hit;
  });
};

/** By document id. A source whose folder this machine lacks has none. */
export async function staleNotices(view: View, documentIds: number[]): Promise<Map<number, string>> {
  const notices = new Map<number, string>();
  if (documentIds.length === 0) return notices;
  const documents = await view.db
    .selectFrom("documents")
    .innerJoin("sources", "sources.id", "documents.source_id")
    .select(["documents.id", "path", "stamp", "content_hash", "location"])
    .where("provider", "=", "folder")
    .where("stamp", "is not", null)
    .where("documents.id", "in", documentIds)
    .execute();
  for (const { id, path, stamp, content_hash, location } of documents) {
    const root = statOf(location);
    if (!root) continue;
    // A member of an archive is as fresh as the archive.
    let file = root.isFile() ? location : join(location, path);
    let stats = statOf(file);
    while (!stats && file.length > location.length) {
      file = dirname(file);
      stats = statOf(file);
    }
    if (!stats?.isFile()) notices.set(id, "moved or deleted since it was indexed");
    else if (stampOf(stats) !== stamp) {
      const isComparable = stats.size <= LARGEST_COMPARED_BYTES;
      const hash = isComparable && (await hashOfTextFile(file, () => readFile(file)));
      if (hash !== content_hash) notices.set(id, "changed since it was indexed");
    }
  }
  return notices;
}

function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
