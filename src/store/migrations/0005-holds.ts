import { sql } from "kysely";
import type { Db } from "../schema.ts";
import { belongsTo, primaryKey, required } from "./columns.ts";

export async function holds(tx: Db): Promise<void> {
  await tx.schema
    .createTable("holds")
    .addColumn("id", "text", primaryKey)
    .addColumn("source_id", "integer", belongsTo("sources.id"))
    .addColumn("path", "text", required)
    .addColumn("audience_id", "integer", (column) => column.references("audiences.id"))
    .addColumn("fingerprint", "text", required)
    .addColumn("format", "text", required)
    .addColumn("first_line", "integer")
    .addColumn("last_line", "integer")
    .addColumn("category", "text", required)
    .addColumn("categories", "text", required)
    .addColumn("stage", "text", required)
    .addColumn("classifier", "text")
    .addColumn("score", "double precision")
    .addColumn("policy", "integer", required)
    .addColumn("disposition", "text", required)
    .addColumn("created_at", "text", required)
    .addColumn("expires_at", "text")
    .addColumn("reviewed_by", "text")
    .addColumn("settled_at", "text")
    .addColumn("sealed", "text")
    .execute();
  await sql`create index holds_path on holds (source_id, path)`.execute(tx);
  await sql`create index holds_expiring on holds (expires_at) where sealed is not null`.execute(tx);
}
