import type { View } from "../access/index.ts";

/** The holds in view, each with its source's name. */
export function holds(view: View) {
  return view.db
    .selectFrom("holds")
    .innerJoin("sources", "sources.id", "holds.source_id")
    .selectAll("holds")
    .select("sources.name as source");
}
