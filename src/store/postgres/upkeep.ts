import { sql } from "kysely";
import type { Db } from "../schema.ts";

/** The tables that hold documents' text, or something made from it. */
const CONTENT_TABLES = [
  "documents",
  "holds",
  "document_versions",
  "passages",
  "passage_names",
  "index_segments",
  "index_postings",
  "index_removals",
  "vector_blocks",
  "vectors",
  "events",
  "nodes",
  "links",
  "link_names",
  "past_versions",
  "past_passages",
  "past_nodes",
  "past_links",
  "past_link_names",
  "alerts",
  "email_threads",
  "email_messages",
  "email_drafts",
  "distillations",
  "memory_evidence",
];
const SEARCHED_TABLES = ["audience_grants", "sources", "changes", ...CONTENT_TABLES];

/**
 * Autovacuum takes a minute to notice an import and never visits a small table, and until then the planner takes
 * every filter for a very narrow one. Analysing a table each time it has doubled costs little in all.
 */
export async function analyseGrownTables(db: Db): Promise<void> {
  const { rows } = await sql<{ relname: string }>`
    select relname from pg_class
    where oid in (select to_regclass(name) from unnest(${SEARCHED_TABLES}::text[]) as name)
      and pg_relation_size(oid) / current_setting('block_size')::int >= greatest(1, 2 * relpages)`.execute(db);
  if (rows.length === 0) return;
  await sql`analyze (skip_locked) ${sql.join(rows.map(({ relname }) => sql.id(relname)))}`.execute(db);
}

/** Frees deleted rows and their index entries, and renews the statistics, which hold samples of the text. */
export async function vacuumContent(db: Db): Promise<void> {
  const tables = sql.join(CONTENT_TABLES.map((name) => sql.id(name)));
  // Truncating would lock readers out.
  await sql`vacuum (analyze, index_cleanup on, truncate off) ${tables}`.execute(db);
}

export async function findInvalidIndexes(db: Db): Promise<string[]> {
  const { rows } = await sql<{ relname: string }>`
    select relname from pg_index
    join pg_class on pg_class.oid = indexrelid
    join pg_namespace on pg_namespace.oid = relnamespace
    where nspname = current_schema() and not indisvalid`.execute(db);
  return rows.map(({ relname }) => `the index ${relname} is invalid`);
}

/** Table by table, so that each holds writers back only briefly. */
export async function reindexTables(db: Db): Promise<void> {
  const { rows } = await sql<{ tablename: string }>`
    select tablename from pg_tables
    where schemaname = current_schema() and pg_has_role(tableowner, 'usage')`.execute(db);
  for (const { tablename } of rows) await sql`reindex table ${sql.id(tablename)}`.execute(db);
}
