import { type Expression, type ExpressionBuilder, type SelectQueryBuilder, type SqlBool, sql } from "kysely";
import type { Schema } from "../store/index.ts";
import type { VisibilityRules } from "./visibility.ts";

const PASSAGE = [
  "id",
  "document_id",
  "term_count",
  "first_line",
  "last_line",
  "vector_key",
  "started_at",
  "content",
] as const;
const NODE = ["id", "document_id", "linker", "kind", "name", "details"] as const;
const LINK = [
  ...(["id", "document_id", "linker", "type", "subject", "object", "origin", "confidence"] as const),
  ...(["first_line", "last_line", "quote", "starts", "ends", "details"] as const),
] as const;
const UNVERSIONED = [
  ...(["id", "source_id", "path", "audience_id", "format", "url", "place", "capture"] as const),
  ...(["content_hash", "pipeline", "stamp", "first_seen_at", "deleted_at"] as const),
] as const;
const VERSIONED = ["title", "date", "date_origin", "outdated", "passage_count", "term_count"] as const;

function of<const Table extends string, Column extends string>(
  table: Table,
  columns: readonly Column[],
): `${Table}.${Column}`[] {
  return columns.map((column) => `${table}.${column}` as const);
}

/** The content tables as they stood at the end of a day. Access is today's: `documents` is what the reader sees now. */
export function pastRules(
  documents: SelectQueryBuilder<Schema, "documents", object>,
  day: string,
  hiddenVersions: Expression<number> | undefined,
): Partial<VisibilityRules> {
  const hasPast = (eb: ExpressionBuilder<Schema, "documents">, side: ">" | "<="): Expression<SqlBool> =>
    eb.exists(
      eb
        .selectFrom("past_versions")
        .select("version_id")
        .whereRef("document_id", "=", "documents.id")
        .where("ends", side, day),
    );
  const unchanged = documents.where((eb) =>
    eb.and([
      eb.not(hasPast(eb, ">")),
      eb.or([eb("documents.date", "<=", day), eb("first_seen_at", "<", day), hasPast(eb, "<=")]),
    ]),
  );
  const standing = documents
    .innerJoin("past_versions", "past_versions.document_id", "documents.id")
    .where("past_versions.starts", "<=", day)
    .where("past_versions.ends", ">", day);
  const changed = hiddenVersions ? standing.where("past_versions.version_id", "not in", hiddenVersions) : standing;
  const passages = unchanged.innerJoin("passages", "passages.document_id", "documents.id");
  const version = of("document_versions", ["id", "document_id", "started_at", "text"]);

  return {
    documents: () =>
      unchanged
        .select([...of("documents", UNVERSIONED), ...of("documents", VERSIONED)])
        .unionAll(changed.select([...of("documents", UNVERSIONED), ...of("past_versions", VERSIONED)])),
    document_versions: () =>
      unchanged
        .innerJoin("document_versions", "document_versions.document_id", "documents.id")
        .where("ended_at", "is", null)
        .select([...version, "ended_at"])
        .unionAll(
          changed
            .innerJoin("document_versions", "document_versions.id", "past_versions.version_id")
            .select([...version, sql<string | null>`cast(null as text)`.as("ended_at")]),
        ),
    passages: () =>
      passages
        .select(of("passages", PASSAGE))
        .unionAll(
          changed
            .innerJoin("past_passages", "past_passages.version_id", "past_versions.version_id")
            .select(of("past_passages", PASSAGE)),
        ),
    passage_names: () =>
      passages.innerJoin("passage_names", "passage_names.passage_id", "passages.id").selectAll("passage_names"),
    nodes: () =>
      unchanged
        .innerJoin("nodes", "nodes.document_id", "documents.id")
        .select(of("nodes", NODE))
        .unionAll(
          changed
            .innerJoin("past_nodes", "past_nodes.version_id", "past_versions.version_id")
            .select(of("past_nodes", NODE)),
        ),
    links: () =>
      unchanged
        .innerJoin("links", "links.document_id", "documents.id")
        .select(of("links", LINK))
        .unionAll(
          changed
            .innerJoin("past_links", "past_links.version_id", "past_versions.version_id")
            .select(of("past_links", LINK)),
        ),
    link_names: () =>
      unchanged
        .innerJoin("link_names", "link_names.document_id", "documents.id")
        .select(["name_hash", "role", "link_names.document_id"])
        .unionAll(
          changed
            .innerJoin("past_link_names", "past_link_names.version_id", "past_versions.version_id")
            .select(["name_hash", "role", "past_versions.document_id"]),
        ),
  };
}
