import type { View } from "../access/index.ts";
import type { Graphs } from "../graph/index.ts";
import { formatCitation } from "../text/citation.ts";
import { wordsOf } from "../text/terms.ts";
import type { Owner } from "./services.ts";

const LONGEST_NAME = 4;
const MOST_OWNERS = 3;

/** Those who, by the graph, now own something that a record's title names. */
export async function ownersOf(graphs: Graphs, view: View, title: string): Promise<Owner[]> {
  const anyOwnership = view.db.selectFrom("links").select("id").where("type", "=", "owns").limit(1);
  if (!(await anyOwnership.executeTakeFirst())) return [];
  const graph = await graphs.seenBy(view);
  const words = wordsOf(title);
  const phrases = words.flatMap((_, start) =>
    Array.from({ length: LONGEST_NAME }, (_, more) => words.slice(start, start + more + 1).join(" ")),
  );
  const owners = new Map<string, Owner>();
  for (const entity of new Set(phrases.flatMap((phrase) => graph.names.named(phrase).entities))) {
    for (const {
      type,
      status,
      subject,
      object,
      evidence: [said],
    } of graph.factsAbout(entity)) {
      if (type !== "owns" || status !== "current" || object !== entity || !said) continue;
      owners.set(subject.id, {
        name: subject.name,
        of: object.name,
        citation: formatCitation({ ...said.page, lines: said.lines }),
      });
    }
  }
  return [...owners.values()].slice(0, MOST_OWNERS);
}
