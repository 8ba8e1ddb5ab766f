import { sql } from "kysely";
import type { Dialect } from "../dialect.ts";
import type { Db } from "../schema.ts";
import { belongsTo, partOf, primaryKey, required } from "./columns.ts";

export async function initial(tx: Db, dialect: Dialect): Promise<void> {
  await createAccessTables(tx, dialect);
  await createContentTables(tx, dialect);
  await createWorkTables(tx, dialect);
}

async function createAccessTables(tx: Db, dialect: Dialect): Promise<void> {
  await tx.schema
    .createTable("principals")
    .addColumn("name", "text", primaryKey)
    .addColumn("kind", "text", required)
    .addColumn("owner", "text")
    .addColumn("roles", "text", required)
    .addColumn("provider_roles", "text", required)
    .addColumn("subject", "text", (column) => column.unique())
    .addColumn("claims_at", "text")
    .addColumn("created_at", "text", required)
    .addColumn("deactivated_at", "text")
    .execute();
  await tx.schema
    .createTable("memberships")
    .addColumn("principal", "text", partOf("principals.name"))
    .addColumn("group_name", "text", required)
    .addColumn("origin", "text", required)
    .addPrimaryKeyConstraint("memberships_key", ["principal", "group_name", "origin"])
    .execute();
  await tx.schema
    .createTable("tokens")
    .addColumn("id", "text", primaryKey)
    .addColumn("hash", "text", (column) => column.notNull().unique())
    .addColumn("kind", "text", required)
    // No foreign key: the local user has sessions, and no row.
    .addColumn("principal", "text", required)
    .addColumn("roles", "text")
    .addColumn("created_by", "text", required)
    .addColumn("created_at", "text", required)
    .addColumn("expires_at", "text")
    .addColumn("revoked_at", "text")
    .execute();
  await dialect
    .createTableWithId(tx, "audiences")
    .addColumn("grants", "text", required)
    .addColumn("grants_hash", "text", (column) => column.notNull().unique())
    .execute();
  await tx.schema
    .createTable("audience_grants")
    .addColumn("grantee", "text", required)
    .addColumn("audience_id", "integer", partOf("audiences.id"))
    .addPrimaryKeyConstraint("audience_grants_key", ["grantee", "audience_id"])
    .execute();
}

async function createContentTables(tx: Db, dialect: Dialect): Promise<void> {
  await dialect
    .createTableWithId(tx, "sources")
    .addColumn("name", "text", required)
    .addColumn("provider", "text", required)
    .addColumn("location", "text", required)
    .addColumn("owner", "text", required)
    .addColumn("created_by", "text", required)
    .addColumn("audience_id", "integer", belongsTo("audiences.id"))
    .addColumn("created_at", "text", required)
    .addColumn("synced_at", "text")
    .addColumn("last_error", "text")
    .addColumn("writers", "text", (column) => column.notNull().defaultTo("[]"))
    .addColumn("sanitize", "integer", (column) => column.notNull().defaultTo(0))
    .addColumn("token_hash", "text")
    .addColumn("deleted_at", "text")
    .execute();
  await sql`create unique index sources_name on sources (name) where deleted_at is null`.execute(tx);

  await dialect
    .createTableWithId(tx, "documents")
    .addColumn("source_id", "integer", belongsTo("sources.id"))
    .addColumn("path", "text", required)
    .addColumn("audience_id", "integer", (column) => column.references("audiences.id"))
    .addColumn("format", "text", required)
    .addColumn("title", "text")
    .addColumn("date", "text", required)
    .addColumn("date_origin", "text", required)
    .addColumn("outdated", "integer", required)
    .addColumn("url", "text")
    .addColumn("conversation", "integer", (column) => column.notNull().defaultTo(0))
    .addColumn("readers_hash", "text")
    .addColumn("place", "text")
    .addColumn("capture", "text")
    .addColumn("policy", "integer", (column) => column.notNull().defaultTo(0))
    .addColumn("content_hash", "text", required)
    .addColumn("pipeline", "text", required)
    .addColumn("stamp", "text")
    .addColumn("passage_count", "integer", required)
    .addColumn("term_count", "integer", required)
    .addColumn("first_seen_at", "text", required)
    .addColumn("deleted_at", "text")
    .execute();
  await sql`create unique index documents_path on documents (source_id, path) where deleted_at is null`.execute(tx);
  await sql`create index documents_narrowed on documents (source_id) where audience_id is not null`.execute(tx);

  await tx.schema
    .createTable("source_files")
    .addColumn("source_id", "integer", belongsTo("sources.id"))
    .addColumn("path_hash", "text", required)
    .addColumn("stamp", "text")
    .addColumn("pipeline", "text", required)
    .addColumn("notes", "text", required)
    .addPrimaryKeyConstraint("source_files_key", ["source_id", "path_hash"])
    .execute();

  await dialect
    .createTableWithId(tx, "document_versions")
    .addColumn("document_id", "integer", belongsTo("documents.id"))
    .addColumn("started_at", "text", required)
    .addColumn("ended_at", "text")
    .addColumn("text", "text", required)
    .execute();
  await sql`create index document_versions_document on document_versions (document_id)`.execute(tx);

  await dialect
    .createTableWithId(tx, "passages")
    .addColumn("document_id", "integer", belongsTo("documents.id"))
    .addColumn("term_count", "integer", required)
    .addColumn("first_line", "integer", required)
    .addColumn("last_line", "integer", required)
    .addColumn("vector_key", "text", required)
    .addColumn("started_at", "text", required)
    .addColumn("content", "text", required)
    .execute();
  await sql`create index passages_document on passages (document_id, vector_key)`.execute(tx);
  await sql`create index passages_vector on passages (vector_key)`.execute(tx);

  await tx.schema
    .createTable("passage_names")
    .addColumn("name", "text", required)
    .addColumn("passage_id", "integer", partOf("passages.id"))
    .addColumn("strength", "integer", required)
    .execute();
  await sql`create index passage_names_name on passage_names (name)`.execute(tx);
  await sql`create index passage_names_passage on passage_names (passage_id)`.execute(tx);
}

async function createWorkTables(tx: Db, dialect: Dialect): Promise<void> {
  await tx.schema
    .createTable("settings")
    .addColumn("name", "text", primaryKey)
    .addColumn("value", "text", required)
    .execute();

  await dialect
    .createTableWithId(tx, "jobs")
    .addColumn("kind", "text", required)
    .addColumn("payload", "text", required)
    .addColumn("dedupe_key", "text", (column) => column.unique())
    .addColumn("state", "text", required)
    .addColumn("attempts", "integer", required)
    .addColumn("due_at", "text", required)
    .addColumn("lease", "text")
    .addColumn("last_error", "text")
    .execute();
  await sql`create index jobs_due on jobs (state, due_at)`.execute(tx);

  await tx.schema
    .createTable("events")
    .addColumn("id", "text", primaryKey)
    .addColumn("kind", "text", required)
    .addColumn("principal", "text", required)
    .addColumn("created_at", "text", required)
    .addColumn("outcome", "text", required)
    .addColumn("model", "text", required)
    .addColumn("latency_ms", "integer", required)
    .addColumn("cost_usd", "double precision")
    .addColumn("input_tokens", "integer", required)
    .addColumn("output_tokens", "integer", required)
    .addColumn("details", "text", required)
    .addColumn("verdict", "text")
    .addColumn("input", "text", required)
    .addColumn("output", "text")
    .execute();
  await sql`create index events_principal on events (principal, created_at)`.execute(tx);
  await tx.schema
    .createTable("event_evidence")
    .addColumn("event_id", "text", partOf("events.id"))
    .addColumn("document_id", "integer", belongsTo("documents.id"))
    .addPrimaryKeyConstraint("event_evidence_key", ["event_id", "document_id"])
    .execute();
  await sql`create index event_evidence_document on event_evidence (document_id)`.execute(tx);

  await dialect
    .createTableWithId(tx, "audit")
    .addColumn("at", "text", required)
    .addColumn("principal", "text", required)
    .addColumn("action", "text", required)
    .addColumn("allowed", "integer", required)
    .addColumn("outcome", "text", required)
    .addColumn("via", "text", required)
    .addColumn("request_id", "text")
    .addColumn("details", "text", required)
    .execute();
  await sql`create index audit_at on audit (at)`.execute(tx);
}
