import { distance } from "fastest-levenshtein";
import { identifiersIn, NAME_STRENGTH, nameKey } from "../text/identifiers.ts";
import { topicWordsOf, wordsOf } from "../text/terms.ts";
import type { Lane, LaneRequest } from "./lane.ts";

const MOST_NAMES = 8;
/** A name that more passages mention than this is an everyday word here, like a product's name. */
const MOST_MENTIONS = 40;

/** Finds what a name, path or record number refers to. On plain questions it stays out, since there it hurts. */
export const identifierLane = laneForNames(identifiersIn);

/** Takes every topic word for a name, so that an evaluation can show whether that hurts on a company's own questions. */
export const eagerIdentifierLane = laneForNames((query) => [
  ...new Set([...identifiersIn(query), ...topicWordsOf(query).map(nameKey).filter(Boolean)]),
]);

function laneForNames(namesIn: (query: string) => string[]): Lane {
  return {
    name: "identifier",
    weight: 1,
    async search(request) {
      const names = namesIn(request.query).slice(0, MOST_NAMES);
      if (names.length === 0) return { ids: [], status: { status: "skipped" } };
      const onlyNames = wordsOf(request.query).length <= 2 * names.length;

      const scores = new Map<number, number>();
      for (const name of names) {
        let matches = await passagesNamed([name], request);
        if (matches.length === 0) matches = await passagesNamed(await nearestSpellings(name, request), request);
        if (matches.length > MOST_MENTIONS && !onlyNames)
          matches = matches.filter(({ strength }) => strength > NAME_STRENGTH.mention);
        for (const { passage_id, strength } of matches)
          scores.set(passage_id, (scores.get(passage_id) ?? 0) + strength);
      }
      const ranked = [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
      return { ids: ranked.slice(0, request.limit).map(([id]) => id), status: { status: "ok" } };
    },
  };
}

function namesInScope({ view, scope }: LaneRequest) {
  return view.db
    .selectFrom("passage_names")
    .where((eb) =>
      eb.exists(scope.passages.select("passages.id").where("passages.id", "=", eb.ref("passage_names.passage_id"))),
    );
}

async function passagesNamed(
  names: string[],
  request: LaneRequest,
): Promise<{ passage_id: number; strength: number }[]> {
  if (names.length === 0) return [];
  return namesInScope(request)
    .select(["passage_id", "strength"])
    .where("name", "in", names)
    .orderBy("strength", "desc")
    .orderBy("passage_id")
    .limit(Math.max(request.limit, MOST_MENTIONS + 1))
    .execute();
}

/** Known names within a slip or two of the keyboard. Digits must agree: DEC-55 is no misspelling of DEC-54. */
async function nearestSpellings(name: string, request: LaneRequest): Promise<string[]> {
  const allowed = name.length >= 8 ? 2 : name.length >= 5 ? 1 : 0;
  if (allowed === 0) return [];
  const start = name.slice(0, 2);
  const afterStart = start.slice(0, 1) + String.fromCharCode(start.charCodeAt(1) + 1);
  const digitsOf = (text: string): string => text.replace(/\D/g, "");
  const known = await namesInScope(request)
    .select("name")
    .distinct()
    .where("name", ">=", start)
    .where("name", "<", afterStart)
    // These spare most names the costly check of their scope.
    .where("name", "like", `%${[...digitsOf(name)].join("%")}%`)
    .where((eb) => eb(eb.fn<number>("length", ["name"]), "<=", name.length + allowed))
    .execute();
  const near = known
    .map((row) => ({ name: row.name, edits: distance(name, row.name) }))
    .filter((candidate) => candidate.edits <= allowed && digitsOf(candidate.name) === digitsOf(name));
  const fewest = Math.min(...near.map((candidate) => candidate.edits));
  return near.filter((candidate) => candidate.edits === fewest).map((candidate) => candidate.name);
}
