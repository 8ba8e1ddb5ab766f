import { joinedIds, splitIds, type View } from "../../access/index.ts";
import type { LaneRequest } from "../../search/index.ts";
import { groupBy, inBatches } from "../../text/lists.ts";
import { LINKER, linkDetails, pageDetails } from "../records.ts";
import type { Page, WrittenLink } from "./graph.ts";
import { FIRST_RELATION, hashOfKey } from "./link-names.ts";

export type Documents = LaneRequest["scope"]["documents"];

/** For each role, the documents that have a key in it, the newest first. */
export type Holders = ReadonlyMap<string, readonly number[]>;

const IDS_PER_QUERY = 1000;

/** What the linker stored of the documents in one scope. */
export class StoredPages {
  readonly #view: View;
  readonly #documents: Documents;

  constructor(view: View, documents: Documents) {
    this.#view = view;
    this.#documents = documents;
  }

  /** Each document has one node, replaced whenever its links are, and ids are never reused. */
  async versions(most?: number): Promise<{ id: number; document_id: number }[]> {
    const all = this.#documents
      .innerJoin("nodes", "nodes.document_id", "documents.id")
      .select(["nodes.id", "document_id"])
      .where("linker", "=", LINKER);
    return (most === undefined ? all : all.limit(most)).execute();
  }

  async pages(documentIds: readonly number[]): Promise<Page[]> {
    const pages: Page[] = [];
    for (const ids of inBatches(documentIds, IDS_PER_QUERY)) {
      const rows = await this.#documents
        .innerJoin("nodes", "nodes.document_id", "documents.id")
        .innerJoin("sources", "sources.id", "documents.source_id")
        .select(["document_id", "sources.name as source", "path", "nodes.name", "details", "date", "date_origin"])
        .where("linker", "=", LINKER)
        .where("documents.id", "in", ids)
        .execute();
      for (const { document_id, details, date, date_origin, ...place } of rows) {
        pages.push({
          ...place,
          ...pageDetails.parse(JSON.parse(details)),
          documentId: document_id,
          date: date_origin === "first_seen" ? undefined : date,
        });
      }
    }
    return pages;
  }

  /** Each page's links, in the order in which it states them. */
  async links(pages: readonly Page[]): Promise<Map<Page, WrittenLink[]>> {
    const links = new Map<Page, WrittenLink[]>();
    for (const batch of inBatches(pages, IDS_PER_QUERY)) {
      const ids = batch.map(({ documentId }) => documentId);
      const rows = await this.#view.db
        .selectFrom("links")
        .select(["id", "document_id", "type", "quote", "origin", "confidence", "details"])
        .select(["first_line", "last_line", "starts", "ends"])
        .where("document_id", "in", ids)
        .where("linker", "=", LINKER)
        .execute();
      const byDocument = groupBy(
        rows.sort((a, b) => a.id - b.id),
        (row) => row.document_id,
      );
      for (const page of batch) {
        const own = (byDocument.get(page.documentId) ?? []).map(
          ({ type, quote, origin, confidence, ...row }): WrittenLink => ({
            ...linkDetails.parse(JSON.parse(row.details)),
            page,
            lines: [row.first_line, row.last_line],
            starts: row.starts ?? undefined,
            ends: row.ends ?? undefined,
            type,
            quote,
            origin,
            confidence,
          }),
        );
        links.set(page, own);
      }
    }
    return links;
  }

  /** Every key gets an entry, also one that nothing holds. */
  async holders(keys: readonly string[], roles: "relations" | "pages"): Promise<Map<string, Holders>> {
    const holders = new Map<string, Holders>();
    for (const batch of inBatches(keys, IDS_PER_QUERY)) {
      const hashes = new Map(batch.map((key) => [key, hashOfKey(key)]));
      const rows = await this.#documents
        .innerJoin("link_names", "link_names.document_id", "documents.id")
        .select((eb) => ["name_hash", "role", joinedIds(eb.ref("link_names.document_id")).as("ids")])
        .where("name_hash", "in", [...hashes.values()])
        .where("role", roles === "pages" ? "<" : ">=", FIRST_RELATION)
        .groupBy(["name_hash", "role"])
        .execute();
      const byHash = groupBy(rows, (row) => row.name_hash);
      for (const [key, hash] of hashes)
        holders.set(key, new Map(byHash.get(hash)?.map(({ role, ids }) => [role, newestFirst(ids)])));
    }
    return holders;
  }
}

function newestFirst(ids: string | null): number[] {
  return splitIds(ids).sort((a, b) => b - a);
}
