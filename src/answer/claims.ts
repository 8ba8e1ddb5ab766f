import type { View } from "../access/index.ts";
import { type Hit, resultOf } from "../search/index.ts";
import { formatCitation, type Place } from "../text/citation.ts";
import type { LineRange } from "../text/outline.ts";
import { findQuote, quoteHolds, supportFor } from "./quote.ts";

/** Readable text that follows on in one passage. */
export interface Excerpt {
  hit: Hit;
  lines: LineRange;
  text: string;
}

interface Citation extends Place {
  citation: string;
  title: string;
  date: string;
  date_origin: Hit["dateOrigin"];
  outdated: boolean;
  quote: string;
}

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

  return excerpts.flatMap(({ hit, lines, text }) => {
    const documentLines = linesOf.get(hit.versionId) ?? [];
    const found = findQuote(documentLines, lines, text);
    if (!found || !quoteHolds(documentLines, found)) return [];
    const { source, path, title, date, date_origin, outdated } = resultOf(hit);
    const citation = formatCitation({ source, path, lines: found.lines });
    const citations = [{ source, path, citation, title, date, date_origin, outdated, ...found }];
    return [{ text, grounded: supportFor(text, [found.quote]) > 0.5, citations }];
  });
}
