import type { DocumentToLink, Link, Node } from "../../ingest/index.ts";
import { DECISION, type Reference, type Statement } from "../facts.ts";
import { verbatim } from "./page.ts";
import { type ReadRecord, readRecord } from "./read-record.ts";
import { mark } from "./references.ts";

const MOST_QUOTED_LINES = 20;
const MOST_CITATIONS = 200;

export function linkRecord(document: DocumentToLink): { nodes: Node[]; links: Link[] } {
  const record = readRecord(document);
  if (!record) return { nodes: [], links: [] };
  const { path } = document;
  const evidence = ([first, last]: Statement["lines"]): Pick<Link, "lines" | "quote"> => {
    const lines: Statement["lines"] = [first, Math.min(last, first + MOST_QUOTED_LINES)];
    return { lines, quote: verbatim(record.page, lines) };
  };
  const declared = record.declarations.map(({ type, lines, ...details }): Link => {
    const [subject, object] = details.by === "newer" ? [path, details.other.name] : [details.other.name, path];
    const origin = details.form === "prose" ? "extracted" : "declared";
    return { type, subject, object, origin, confidence: origin === "declared" ? 1 : 0.8, ...evidence(lines), details };
  });
  const cited = citationsIn(record).map(
    ({ other, line }): Link => ({
      type: "cites",
      subject: path,
      object: other.name,
      origin: "extracted",
      confidence: 1,
      ...evidence([line, line]),
      details: other,
    }),
  );
  return { nodes: [{ kind: DECISION, name: path, details: record.facts }], links: [...declared, ...cited] };
}

/** The first mention of each thing that could be a record. */
function citationsIn({ page }: ReadRecord): { other: Reference; line: number }[] {
  const found = new Map<string, { other: Reference; line: number }>();
  for (const block of page.sections.flatMap(({ blocks }) => blocks)) {
    if (block.kind === "code" || found.size >= MOST_CITATIONS) continue;
    for (const other of mark(page, block).references) {
      const key = other.number === undefined ? other.target : `${other.series} ${other.number}`;
      if (!key || found.has(key) || (other.number === undefined && /^(?:\w+:\/\/|#|mailto:)/.test(key))) continue;
      const word = other.number === undefined ? other.name.slice(0, 12) : String(other.number);
      const offset = page.lines.slice(block.lines[0] - 1, block.lines[1]).findIndex((line) => line.includes(word));
      found.set(key, { other, line: block.lines[0] + Math.max(0, offset) });
    }
  }
  return [...found.values()];
}
