import { sql } from "kysely";
import type { Dialect } from "../dialect.ts";
import type { Db } from "../schema.ts";
import { belongsTo, partOf, required } from "./columns.ts";

export async function proposals(tx: Db, dialect: Dialect): Promise<void> {
  await dialect
    .createTableWithId(tx, "drafts")
    .addColumn("name", "text", required)
    .addColumn("owner", "text", required)
    .addColumn("text", "text", required)
    .addColumn("content_hash", "text", required)
    .addColumn("state", "text", required)
    .addColumn("error", "text")
    .addColumn("created_at", "text", required)
    .addUniqueConstraint("drafts_name", ["name", "owner"])
    .execute();
  await tx.schema
    .createTable("draft_evidence")
    .addColumn("draft_id", "integer", partOf("drafts.id"))
    .addColumn("document_id", "integer", belongsTo("documents.id"))
    .addColumn("role", "text", required)
    .addPrimaryKeyConstraint("draft_evidence_key", ["draft_id", "document_id", "role"])
    .execute();

  await dialect
    .createTableWithId(tx, "alerts")
    .addColumn("document_id", "integer", (column) => column.unique().references("documents.id"))
    .addColumn("draft_id", "integer", (column) => column.unique().references("drafts.id").onDelete("cascade"))
    .addColumn("collisions", "text", required)
    .addColumn("created_at", "text", required)
    .addColumn("delivered_at", "text")
    .execute();
  await tx.schema
    .createTable("alert_evidence")
    .addColumn("alert_id", "integer", partOf("alerts.id"))
    .addColumn("document_id", "integer", belongsTo("documents.id"))
    .addPrimaryKeyConstraint("alert_evidence_key", ["alert_id", "document_id"])
    .execute();
  await sql`create index alert_evidence_document on alert_evidence (document_id)`.execute(tx);
}
