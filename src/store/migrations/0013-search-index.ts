import { sql } from "kysely";
import type { Dialect } from "../dialect.ts";
import type { Db } from "../schema.ts";
import { primaryKey, required } from "./columns.ts";

export async function searchIndex(tx: Db, dialect: Dialect): Promise<void> {
  await dialect
    .createTableWithId(tx, "vectors")
    .addColumn("model", "text", required)
    .addColumn("vector_key", "text", required)
    .addColumn("vector", dialect.vectorColumn.type, required)
    .addUniqueConstraint("vectors_key", ["vector_key", "model"])
    .execute();
  await sql`create index vectors_model on vectors (model, id)`.execute(tx);
  await dialect
    .createTableWithId(tx, "vector_blocks")
    .addColumn("model", "text", required)
    .addColumn("first_vector_id", "integer", required)
    .addColumn("last_vector_id", "integer", required)
    .addColumn("vector_count", "integer", required)
    .addColumn("block", "blob", required)
    .execute();
  await sql`create index vector_blocks_range on vector_blocks (model, last_vector_id)`.execute(tx);
  await dialect
    .createTableWithId(tx, "index_segments")
    .addColumn("era", "text", required)
    .addColumn("passage_count", "integer", required)
    .addColumn("header", "blob", required)
    .execute();
  await tx.schema
    .createTable("index_postings")
    .addColumn("id", "integer", primaryKey)
    .addColumn("block", "blob", required)
    .execute();
  await tx.schema.createTable("index_removals").addColumn("passage_id", "integer", primaryKey).execute();
  if (dialect.name === "postgres") {
    // None of this compresses, and what a search reads by the hundred stays in its row.
    await sql`
      alter table vectors set (toast_tuple_target = 8160), alter column vector set storage external;
      alter table index_postings set (toast_tuple_target = 8160), alter column block set storage external;
      alter table vector_blocks alter column block set storage external;
      alter table index_segments alter column header set storage external`.execute(tx);
  }

  await tx.schema
    .createTable("changes")
    .addColumn("document_id", "integer", primaryKey)
    .addColumn("revision", "integer", required)
    .execute();
  await sql`create index changes_revision on changes (revision)`.execute(tx);
  for (const [number, watch] of WATCHES.entries())
    for (const statement of triggerFor(dialect, `note_change_${number}`, watch)) await sql.raw(statement).execute(tx);
}

/** A table, an event on it, the id of the document that this changes (0 for all), and a condition. */
type Watch = [table: string, event: string, documentId: string, when?: string];

const differ = (...columns: string[]): string =>
  columns.map((column) => `old.${column} is distinct from new.${column}`).join(" or ");
const documentOfMemory = (row: string): string =>
  `(select document_id from memory_changes where id = ${row}.change_id)`;

/** Everything that the rules for seeing a document read. A rule that reads more needs a migration that watches it. */
const WATCHES: readonly Watch[] = [
  ["documents", "insert", "new.id"],
  ["documents", "update", "new.id"],
  // Memory that rests on the document follows its audience.
  ["documents", "update", "0", differ("audience_id", "source_id")],
  ["sources", "update", "0", differ("owner", "audience_id", "provider", "deleted_at")],
  ["audience_grants", "insert", "0"],
  ["audience_grants", "delete", "0"],
  ["past_versions", "insert", "new.document_id"],
  ["past_versions", "update", "new.document_id"],
  ["past_versions", "delete", "old.document_id"],
  ["memory_changes", "insert", "new.document_id"],
  ["memory_changes", "update", "new.document_id"],
  ["memory_changes", "update", "old.document_id"],
  ["memory_changes", "delete", "old.document_id"],
  ["memory_grounds", "insert", documentOfMemory("new")],
  ["memory_grounds", "delete", documentOfMemory("old")],
];

function triggerFor({ name: engine }: Dialect, name: string, [table, event, documentId, when]: Watch): string[] {
  const note = `insert into changes (document_id, revision)
    select ${documentId}, (select coalesce(max(revision), 0) + 1 from changes) where ${documentId} is not null
    on conflict (document_id) do update set revision = excluded.revision`;
  const condition = when ? `when (${when})` : "";
  if (engine === "sqlite") return [`create trigger ${name} after ${event} on ${table} ${condition} begin ${note}; end`];
  // At the commit and under a lock, so that a reader who has seen a revision has seen all the lower ones. After a change to
  // all, a transaction notes nothing more: each rewrite of that one row would step over all the earlier ones.
  const marksAll = documentId === "0" ? "perform set_config('onrecord.changed_all', 'yes', true);" : "";
  return [
    `create function ${name}() returns trigger language plpgsql as $$ begin
      if current_setting('onrecord.changed_all', true) = 'yes' then return null; end if;
      perform pg_advisory_xact_lock(hashtext(current_schema()), hashtext('changes'));
      ${note}; ${marksAll} return null; end $$`,
    `create constraint trigger ${name} after ${event} on ${table} deferrable initially deferred
      for each row ${condition} execute function ${name}()`,
  ];
}
