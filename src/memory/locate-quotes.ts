import { findSource, type View } from "../access/index.ts";
import type { MemoryEvidence } from "../ingest/index.ts";
import { formatCitation } from "../text/citation.ts";
import { OnrecordError } from "../text/errors.ts";
import { currentTexts } from "./evidence.ts";
import { findQuote, nearestMatch } from "./quotes.ts";

export interface Quote {
  source: string;
  path: string;
  quote: string;
}

/** Finds each quote in the caller's view, or rejects with the nearest match. */
export async function locateQuotes(view: View, quotes: readonly Quote[]): Promise<MemoryEvidence[]> {
  const evidence = new Map<string, MemoryEvidence>();
  for (const [index, { source: name, path, quote }] of quotes.entries()) {
    const source = await findSource(view, name);
    const candidates = await currentTexts(view)
      .select("text")
      .where("source_id", "=", source.id)
      .where("path", "in", [path, path.normalize("NFC"), path.normalize("NFD")])
      .execute();
    const document = candidates.find((candidate) => candidate.path === path) ?? candidates[0];
    if (!document) {
      throw new OnrecordError(
        "not_found",
        `Evidence ${index + 1}: ${source.name} has no document "${path}". Use a path from a search result.`,
      );
    }
    const found = findQuote(document.text, quote);
    if (!found) {
      const nearest = nearestMatch(document.text, quote);
      const hint = nearest
        ? `The nearest text is at ${formatCitation({ ...document, ...nearest })}: "${nearest.text}"`
        : "Nothing there is like it. Read the document with get_document.";
      throw new OnrecordError(
        "invalid_input",
        `Evidence ${index + 1} is not in ${source.name}:${path} word for word, so nothing was saved. ${hint}`,
      );
    }
    const [first_line, last_line] = found.lines;
    const { document_id, document_version_id } = document;
    const item = {
      document_id,
      document_version_id,
      first_line,
      last_line,
      quote: found.quote,
      passage: found.passage,
    };
    evidence.set(`${document_id}:${found.quote}`, item);
  }
  return [...evidence.values()];
}
