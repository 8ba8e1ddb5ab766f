import { sql } from "kysely";
import type { View } from "../../access/index.ts";
import type { LaneRequest } from "../../search/index.ts";
import { hashText } from "../../text/hash.ts";
import type { Lexicon } from "../language/lexicon.ts";
import { LINKER, linkDetails, pageDetails } from "../records.ts";
import { buildGraph, type Graph } from "./build-graph.ts";
import { compareText, type Page, type WrittenLink } from "./graph.ts";

export type Documents = LaneRequest["scope"]["documents"];

const MOST_KEPT = 8;

/** Builds the graph of what a view sees, and keeps it for whoever sees exactly the same. */
export class GraphCache {
  readonly #graphs = new Map<string, Graph>();

  async graphOf(view: View, documents: Documents, lexicon: Lexicon): Promise<Graph> {
    const key = await fingerprint(view, documents);
    const kept = this.#graphs.get(key);
    this.#graphs.delete(key);
    const graph = kept?.lexicon === lexicon ? kept : await loadGraph(view, documents, lexicon);
    // A graph that was read while access or content changed belongs to neither fingerprint.
    if (graph === kept || key === (await fingerprint(view, documents))) this.#graphs.set(key, graph);
    for (const oldest of [...this.#graphs.keys()].slice(0, -MOST_KEPT)) this.#graphs.delete(oldest);
    return graph;
  }
}

/** Each document has one node, replaced whenever its links are, and ids are never reused. */
async function fingerprint(view: View, documents: Documents): Promise<string> {
  const { ids } = await view.db
    .selectFrom("nodes")
    .select(sql<string | null>`string_agg(cast(nodes.id as text), ',')`.as("ids"))
    .where("linker", "=", LINKER)
    .where("document_id", "in", documents.select("documents.id"))
    .executeTakeFirstOrThrow();
  return hashText(ids ?? "");
}

async function loadGraph(view: View, documents: Documents, lexicon: Lexicon): Promise<Graph> {
  const nodes = await documents
    .innerJoin("nodes", "nodes.document_id", "documents.id")
    .innerJoin("sources", "sources.id", "documents.source_id")
    .select(["document_id", "sources.name as source", "path", "nodes.name", "details", "date", "date_origin"])
    .where("linker", "=", LINKER)
    .execute();
  const rows = await view.db.selectFrom("links").selectAll().where("linker", "=", LINKER).orderBy("id").execute();

  const pages = nodes
    .map(
      ({ document_id, details, date, date_origin, ...place }): Page => ({
        ...place,
        ...pageDetails.parse(JSON.parse(details)),
        documentId: document_id,
        date: date_origin === "first_seen" ? undefined : date,
      }),
    )
    .sort((a, b) => compareText(a.source, b.source) || compareText(a.path, b.path));
  const linksOf = new Map(
    pages.map((page): [number, { page: Page; links: WrittenLink[] }] => [page.documentId, { page, links: [] }]),
  );
  for (const { document_id, type, quote, origin, confidence, ...row } of rows) {
    const own = linksOf.get(document_id);
    own?.links.push({
      ...linkDetails.parse(JSON.parse(row.details)),
      page: own.page,
      lines: [row.first_line, row.last_line],
      starts: row.starts ?? undefined,
      ends: row.ends ?? undefined,
      type,
      quote,
      origin,
      confidence,
    });
  }
  return buildGraph(
    pages,
    [...linksOf.values()].flatMap(({ links }) => links),
    lexicon,
  );
}
