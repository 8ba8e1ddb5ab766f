import type { View } from "../access/index.ts";
import { formatCitation } from "../text/citation.ts";
import { termsOf } from "../text/terms.ts";
import type { Owner } from "./services.ts";

const MOST_OWNERS = 3;

/** Those who, by the graph's links that have not ended, own something that a record's title names. */
export async function ownersOf(view: View, title: string): Promise<Owner[]> {
  const links = await view.db
    .selectFrom("links")
    .innerJoin("documents", "documents.id", "links.document_id")
    .innerJoin("sources", "sources.id", "documents.source_id")
    .select(["subject", "object", "sources.name as source", "path", "first_line", "last_line"])
    .where("type", "=", "owns")
    .where("ends", "is", null)
    .orderBy("date", "desc")
    .execute();
  const phrase = (text: string): string => ` ${termsOf(text).join(" ")} `;
  const named = phrase(title);
  const owners = links
    .filter(({ object }) => named.includes(phrase(object)))
    .map(({ subject, object, first_line, last_line, ...document }) => ({ name: subject, of: object, citation: formatCitation({ ...document, lines: [first_line, last_line] }) }));
  return owners.filter(({ name }, index) => owners.findIndex((owner) => owner.name === name) === index).slice(0, MOST_OWNERS);
}
