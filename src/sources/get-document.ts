import { z } from "zod";
import { findSource } from "../access/index.ts";
import {
  citedFields,
  defineAction,
  documentFields,
  linesField,
  pathField,
  placeFields,
  sourceField,
} from "../action/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { displayTitle } from "../text/passage-text.ts";
import { staleNotices } from "./freshness.ts";

/** Fits the 25,000 tokens that common MCP clients allow one result, with its copy as text. */
const CHARACTERS_PER_PAGE = 40_000;

export const getDocument = defineAction({
  name: "get_document",
  title: "Read a document",
  description:
    "Read a document, or some of its lines, verbatim and with line numbers. Use it for the context of a citation. A long range comes in pages: lines says which were returned.",
  role: "reader",
  effect: "read",
  everyday: true,
  audited: ["source"],
  input: z.strictObject({ source: sourceField, path: pathField, lines: linesField.optional() }),
  output: z.object({
    ...placeFields,
    ...documentFields,
    url: citedFields.url,
    notices: citedFields.notices,
    total_lines: z.int(),
    text: z.string(),
  }),
  async handler({ source: sourceName, path, lines }, { view }) {
    const source = await findSource(view, sourceName);
    // macOS and keyboards disagree on how to spell an accent.
    const candidates = await view.db
      .selectFrom("documents")
      .innerJoin("document_versions", "document_versions.document_id", "documents.id")
      .select(["documents.id", "url", "path", "title", "date", "date_origin", "outdated", "text"])
      .where("source_id", "=", source.id)
      .where("path", "in", [path, path.normalize("NFC"), path.normalize("NFD")])
      .where("ended_at", "is", null)
      .execute();
    const document = candidates.find((candidate) => candidate.path === path) ?? candidates[0];
    if (!document) {
      throw new OnrecordError(
        "not_found",
        `${source.name} has no document "${path}". Use a path from a search result.`,
      );
    }

    const allLines = document.text.replace(/\n$/, "").split("\n");
    const [first = 1, last = allLines.length] = lines ?? [];
    if (first > last || first > allLines.length) {
      throw new OnrecordError(
        "invalid_input",
        `Lines ${first} to ${last} are not a range of this document. Choose from 1 to ${allLines.length}, first line first.`,
      );
    }
    const page = numberedPage(allLines.slice(first - 1, last), first);
    const stale = (await staleNotices(view, [document.id])).get(document.id);
    return {
      ...document,
      source: source.name,
      lines: [first, first + page.length - 1],
      title: displayTitle(document),
      outdated: document.outdated === 1,
      url: document.url ?? undefined,
      notices: stale ? [stale] : undefined,
      total_lines: allLines.length,
      text: page.join("\n"),
    };
  },
});

function numberedPage(lines: string[], firstNumber: number): string[] {
  const page: string[] = [];
  let used = 0;
  for (const [index, line] of lines.entries()) {
    used += line.length + 8;
    if (used > CHARACTERS_PER_PAGE && page.length > 0) break;
    const rest = line.length - CHARACTERS_PER_PAGE;
    const shown = rest > 0 ? `${line.slice(0, CHARACTERS_PER_PAGE)} [${rest} more characters on this line]` : line;
    page.push(`${firstNumber + index}: ${shown}`);
  }
  return page;
}
