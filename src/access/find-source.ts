import type { Selectable } from "kysely";
import { OnrecordError } from "../text/errors.ts";
import type { View } from "./view.ts";
import type { VisibleTables } from "./visibility.ts";

export type Source = Selectable<VisibleTables["sources"]>;

export function visibleSources(view: View): Promise<Source[]> {
  return view.db.selectFrom("sources").selectAll().orderBy("id").execute();
}

/** A hidden source and an absent one give the same error. */
export async function findSource(view: View, name: string): Promise<Source> {
  const sources = await visibleSources(view);
  const source = sources.find((candidate) => candidate.name === name.normalize("NFC"));
  if (source) return source;
  const next = sources.length > 0 ? `Choose from: ${sources.map((s) => s.name).join(", ")}.` : "There are none yet.";
  throw new OnrecordError("not_found", `There is no source "${name}". ${next}`);
}
