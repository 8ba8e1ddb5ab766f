import { type CreateTableBuilder, sql } from "kysely";
import type { Db } from "../schema.ts";
import { belongsTo, partOf, primaryKey, required } from "./columns.ts";

export async function history(tx: Db): Promise<void> {
  await tx.schema
    .createTable("past_versions")
    .addColumn("version_id", "integer", (column) => partOf("document_versions.id")(column).primaryKey())
    .addColumn("document_id", "integer", belongsTo("documents.id"))
    .addColumn("starts", "text", required)
    .addColumn("ends", "text", required)
    .addColumn("title", "text")
    .addColumn("date", "text", required)
    .addColumn("date_origin", "text", required)
    .addColumn("outdated", "integer", required)
    .addColumn("passage_count", "integer", required)
    .addColumn("term_count", "integer", required)
    .execute();
  await sql`create index past_versions_document on past_versions (document_id, ends)`.execute(tx);

  const ofVersion = (name: string): CreateTableBuilder<string, string> =>
    tx.schema
      .createTable(name)
      .addColumn("id", "integer", primaryKey)
      .addColumn("version_id", "integer", partOf("past_versions.version_id"))
      .addColumn("document_id", "integer", required);
  await ofVersion("past_passages")
    .addColumn("term_count", "integer", required)
    .addColumn("first_line", "integer", required)
    .addColumn("last_line", "integer", required)
    .addColumn("vector_key", "text", required)
    .addColumn("started_at", "text", required)
    .addColumn("content", "text", required)
    .execute();
  await ofVersion("past_nodes")
    .addColumn("linker", "text", required)
    .addColumn("kind", "text", required)
    .addColumn("name", "text", required)
    .addColumn("details", "text", required)
    .execute();
  await ofVersion("past_links")
    .addColumn("linker", "text", required)
    .addColumn("type", "text", required)
    .addColumn("subject", "text", required)
    .addColumn("object", "text", required)
    .addColumn("origin", "text", required)
    .addColumn("confidence", "double precision", required)
    .addColumn("first_line", "integer", required)
    .addColumn("last_line", "integer", required)
    .addColumn("starts", "text")
    .addColumn("ends", "text")
    .addColumn("quote", "text", required)
    .addColumn("details", "text", required)
    .execute();
  await tx.schema
    .createTable("past_link_names")
    .addColumn("name_hash", "bigint", required)
    .addColumn("role", "text", required)
    .addColumn("version_id", "integer", partOf("past_versions.version_id"))
    .addPrimaryKeyConstraint("past_link_names_key", ["name_hash", "role", "version_id"])
    .execute();
  for (const table of ["past_passages", "past_nodes", "past_links", "past_link_names"]) {
    await tx.schema.createIndex(`${table}_version`).on(table).column("version_id").execute();
  }
}
