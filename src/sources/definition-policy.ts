import type { RankingPolicy } from "../search/index.ts";
import { identifiersIn, NAME_STRENGTH, nameKey } from "../text/identifiers.ts";

const ONE_NAME = /^`?([\p{L}\p{N}_$./-]+)(\(\))?`?$/u;
const FILE_NAME = /\.[a-z]\w*$/i;

/** A query that is only a name in code finds its definition before its uses, and a file's name finds that file. */
export const definitionPolicy: RankingPolicy = async (hits, { query, view }) => {
  const [, name, call] = ONE_NAME.exec(query) ?? [];
  if (!name || hits.length === 0 || (!call && identifiersIn(name).length === 0)) return hits;
  const named = await view.db
    .selectFrom("passage_names")
    .select("passage_id")
    .where("name", "=", nameKey(name))
    .where("strength", "=", FILE_NAME.test(name) ? NAME_STRENGTH.document : NAME_STRENGTH.definition)
    .execute();
  const ids = new Set(named.map((row) => row.passage_id));
  return [...hits.filter((hit) => ids.has(hit.id)), ...hits.filter((hit) => !ids.has(hit.id))];
};
