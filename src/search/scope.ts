import { type Expression, type ExpressionBuilder, type SqlBool, sql } from "kysely";
import { findSource, type View, type VisibleTables } from "../access/index.ts";
import type { Scope } from "./lane.ts";

export interface Filters {
  source?: string;
  /** A folder, a file, or a pattern with `*`. */
  path?: string;
  /** A format, or a kind that documents declare themselves to be, such as "decision". */
  type?: string;
  since?: string;
  until?: string;
}

export async function scopeOf(view: View, { source, path, type, since, until }: Filters): Promise<Scope> {
  const sourceId = source === undefined ? undefined : (await findSource(view, source)).id;
  const matches = (eb: ExpressionBuilder<VisibleTables, "documents">): Expression<SqlBool> =>
    eb.and(
      [
        sourceId !== undefined && eb("documents.source_id", "=", sourceId),
        path !== undefined &&
          eb.or(patternsFor(path).map((like) => sql<SqlBool>`documents.path like ${like} escape '\\'`)),
        type !== undefined &&
          eb.or([
            eb("documents.format", "=", type),
            eb(
              "documents.id",
              "in",
              eb.selectFrom("nodes").select("nodes.document_id").where("linker", "=", type).where("kind", "=", type),
            ),
          ]),
        // The day on which a document was first seen says nothing about when it was written.
        (since ?? until) !== undefined && eb("documents.date_origin", "!=", "first_seen"),
        since !== undefined && eb("documents.date", ">=", since),
        until !== undefined && eb("documents.date", "<=", until),
      ].filter((condition) => condition !== false),
    );

  const documents = view.db.selectFrom("documents").where(matches);
  const passages = view.db.selectFrom("passages");
  const filtered = [source, path, type, since, until].some((filter) => filter !== undefined);
  return {
    documents,
    passages: filtered
      ? passages.where((eb) =>
          eb.exists(documents.select("documents.id").where("documents.id", "=", eb.ref("passages.document_id"))),
        )
      : passages,
  };
}

function patternsFor(path: string): string[] {
  const like = path
    .replace(/^\.?\/+|\/+$/g, "")
    .replace(/[\\%_]/g, "\\$&")
    .replace(/\*\*\/|\*+/g, "%");
  if (like === "" || like === ".") return ["%"];
  return [...new Set([like.normalize("NFC"), like.normalize("NFD")])].flatMap((form) => [form, `${form}/%`]);
}
