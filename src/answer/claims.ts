import type { View } from "../access/index.ts";
import { citedOf, type Hit } from "../search/index.ts";
import type { LineRange } from "../text/outline.ts";
import { findHeader, findQuote, quoteHolds, supportFor } from "./quote.ts";

/** Readable text that follows on in one passage. */
export interface Excerpt {
  hit: Hit;
  lines: LineRange;
  text: string;
  /** Its verbatim quote, when that is known already. It is checked like any other. */
  quote?: string;
  /** The typed links between documents, by path, that it is the evidence for. */
  edges?: { from: string; type: string; to: string }[];
}

type Citation = ReturnType<typeof citedOf> & { quote: string };

export interface Claim {
  text: string;
  grounded: boolean;
  citations: Citation[];
}

/** Backs each excerpt with a verbatim quote from the stored document. One without a quote that holds is dropped. */
export async function claimsFor(view: View, excerpts: readonly Excerpt[]): Promise<Claim[]> {
  if (excerpts.length === 0) return [];
  const versions = await view.db
    .selectFrom("document_versions")
    .select(["id", "text"])
    .where(
      "id",
      "in",
      excerpts.map(({ hit }) => hit.versionId),
    )
    .execute();
  const linesOf = new Map(versions.map(({ id, text }) => [id, text.split("\n")]));

  return excerpts.flatMap(({ hit, lines, text, quote }) => {
    const documentLines = linesOf.get(hit.versionId) ?? [];
    const found = quote === undefined ? findQuote(documentLines, lines, text) : { lines, quote };
    if (!found || !quoteHolds(documentLines, found)) return [];
    const quotes = [found];
    const isGrounded = (): boolean =>
      supportFor(
        text,
        quotes.map((cited) => cited.quote),
      ) > 0.5;
    const header = isGrounded() ? undefined : findHeader(documentLines, found, text);
    if (header && quoteHolds(documentLines, header)) quotes.push(header);
    const citations = quotes.map((cited) => ({ ...citedOf(hit, cited.lines), quote: cited.quote }));
    return [{ text, grounded: isGrounded(), citations }];
  });
}
