import { sql } from "kysely";
import type { Dialect } from "../dialect.ts";
import type { Db } from "../schema.ts";
import { belongsTo, required } from "./columns.ts";

export async function links(tx: Db, dialect: Dialect): Promise<void> {
  await dialect
    .createTableWithId(tx, "nodes")
    .addColumn("document_id", "integer", belongsTo("documents.id"))
    .addColumn("linker", "text", required)
    .addColumn("kind", "text", required)
    .addColumn("name", "text", required)
    .addColumn("details", "text", required)
    .execute();
  await sql`create index nodes_document on nodes (document_id, linker)`.execute(tx);
  await sql`create index nodes_linker on nodes (linker, kind, document_id)`.execute(tx);

  await dialect
    .createTableWithId(tx, "links")
    .addColumn("document_id", "integer", belongsTo("documents.id"))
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
  await sql`create index links_document on links (document_id, linker)`.execute(tx);
  await sql`create index links_linker on links (linker, type)`.execute(tx);

  await tx.schema
    .createTable("link_names")
    .addColumn("name_hash", "bigint", required)
    .addColumn("role", "text", required)
    .addColumn("document_id", "integer", belongsTo("documents.id"))
    .addPrimaryKeyConstraint("link_names_key", ["name_hash", "role", "document_id"])
    .execute();
  await sql`create index link_names_document on link_names (document_id)`.execute(tx);
}
