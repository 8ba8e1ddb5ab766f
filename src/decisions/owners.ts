import type { View } from "../access/index.ts";
import type { Graphs } from "../graph/index.ts";
import { formatCitation } from "../text/citation.ts";
import { wordsOf } from "../text/terms.ts";
import type { Owner } from "./services.ts";

const LONGEST_NAME = 4;
const MOST_OWNERS = 3;

/** Those who, by the graph, now own something that a record's title names. */
export async function ownersOf(graphs: Graphs, view: View, title: string): Promise<Owner[]> {
  const anyOwnership = view.db
    .selectFrom("links")
    .select("id")
    .where("linker", "=", "graph")
    .where("type", "=", "owns");
  if (!(await anyOwnership.limit(1).executeTakeFirst())) return [];
  const words = wordsOf(title);
  const phrases = words.flatMap((_, start) =>
    Array.from({ length: LONGEST_NAME }, (_, more) => words.slice(start, start + more + 1).join(" ")),
  );
  const { result: ownerships } = await (await graphs.readerFor(view)).read((graph) =>
    [...new Set(phrases.flatMap((phrase) => graph.names.named(phrase).entities))].flatMap((entity) =>
      graph.factsAbout(entity, "owns").filter(({ status, object }) => status === "current" && object === entity),
    ),
  );
  const owners = new Map<string, Owner>();
  for (const { subject, object, evidence } of ownerships) {
    const [said] = evidence;
    if (!said) continue;
    const citation = formatCitation({ ...said.page, lines: said.lines });
    owners.set(subject.id, { name: subject.name, of: object.name, citation });
  }
  return [...owners.values()].slice(0, MOST_OWNERS);
}
