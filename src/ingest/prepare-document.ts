import type { Insertable } from "kysely";
import type { SourceItem } from "../connectors/index.ts";
import { scrubSecrets } from "../privacy/index.ts";
import { decodeText, type Reader, readerFor, splitPassages } from "../readers/index.ts";
import type { Schema } from "../store/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { hashText } from "../text/hash.ts";
import { identifiersIn, namesOfPath } from "../text/identifiers.ts";
import type { LineRange, Outline, Passage } from "../text/outline.ts";
import { displayTitle, encodeContent, readableText, textForModels } from "../text/passage-text.ts";
import { termsOf } from "../text/terms.ts";
import { type Linked, linkDocument, type Pipeline } from "./linker.ts";

/** How surely a passage is the thing that a name names. */
const NAME_STRENGTH = { mention: 1, heading: 2, document: 3 };

export interface SafeText {
  reader: Reader;
  /** Decoded and scrubbed, with the file's own line numbers. */
  text: string;
  /** Of the scrubbed text: a hash of the file itself would let a weak password be guessed. */
  hash: string;
}

export interface PreparedPassage {
  lines: LineRange;
  content: string;
  vectorKey: string;
  terms: string[];
  names: Map<string, number>;
}

export interface PreparedDocument {
  path: string;
  text: string;
  /** Stored as they are. */
  columns: Pick<Insertable<Schema["documents"]>, "format" | "title" | "outdated" | "url" | "stamp"> & {
    content_hash: string;
    pipeline: string;
  };
  date: { value: string; origin: "document" | "git" } | undefined;
  /** Its readers, when the document itself says that they are fewer than its source's. */
  grants?: readonly string[];
  passages: PreparedPassage[];
  linked: Linked;
}

/** Reads, scrubs, splits and links one file. Most files hold one document; an archive or a mailbox holds many. */
export async function* prepareFile(item: SourceItem, pipeline: Pipeline): AsyncIterable<PreparedDocument> {
  yield await prepareDocument(item, await readSafeText(item), pipeline);
}

/** Nothing past this point sees the unscrubbed text. */
export async function readSafeText(item: SourceItem): Promise<SafeText> {
  if (scrubSecrets(item.path) !== item.path) {
    throw new OnrecordError("invalid_input", "its name holds what looks like a secret; rename it");
  }
  const reader = readerFor(item.path);
  if (!reader) throw new OnrecordError("invalid_input", "unsupported file type");
  const text = scrubSecrets(await decodeText(await item.read()));
  return { reader, text, hash: hashText(text) };
}

export async function prepareDocument(
  item: SourceItem,
  { reader, text, hash }: SafeText,
  pipeline: Pipeline,
): Promise<PreparedDocument> {
  const outline = await reader.outline(text);
  const passages = splitPassages(outline);
  if (passages.length === 0 && outline.title) passages.push(titlePassage(outline.title, text));
  return {
    path: item.path,
    text,
    columns: {
      format: reader.format,
      title: outline.title ?? null,
      outdated: outline.outdated ? 1 : 0,
      stamp: item.stamp,
      content_hash: hash,
      pipeline: pipeline.version,
    },
    date: await dateOf(outline, item),
    linked: await linkDocument(pipeline, { path: item.path, format: reader.format, text, outline }),
    passages: passages.map((passage, index) => preparePassage(passage, outline, item.path, index === 0)),
  };
}

/** A page that is only front matter can still be found by its title. */
function titlePassage(title: string, text: string): Passage {
  const line = Math.max(1, text.split("\n").findIndex((candidate) => candidate.includes(title)) + 1);
  return {
    lines: [line, line],
    headings: [],
    blocks: [{ kind: "heading", lines: [line, line], text: title, depth: 1 }],
  };
}

async function dateOf(outline: Outline, item: SourceItem): Promise<PreparedDocument["date"]> {
  if (outline.date) return { value: outline.date, origin: "document" };
  const committed = await item.gitDate();
  return committed ? { value: committed, origin: "git" } : undefined;
}

function preparePassage(passage: Passage, outline: Outline, path: string, opensDocument: boolean): PreparedPassage {
  const title = outline.title ?? null;
  const inContext = { ...passage, title, keywords: opensDocument ? outline.keywords.join(", ") : "" };
  const body = readableText(passage.blocks);
  const ownHeading = passage.headings.at(-1) ?? "";

  const names = new Map<string, number>();
  for (const name of identifiersIn(body)) names.set(name, NAME_STRENGTH.mention);
  for (const name of identifiersIn(ownHeading)) names.set(name, NAME_STRENGTH.heading);
  if (opensDocument) {
    for (const name of identifiersIn(`${title ?? ""}\n${inContext.keywords}`)) names.set(name, NAME_STRENGTH.heading);
    for (const name of namesOfPath(path)) names.set(name, NAME_STRENGTH.document);
  }

  // The nearest heading counts twice: it says what the passage is about.
  const indexed = [displayTitle({ title, path }), ...passage.headings, ownHeading, inContext.keywords, body];
  return {
    lines: passage.lines,
    content: encodeContent(inContext),
    vectorKey: hashText(textForModels(inContext)),
    terms: termsOf(indexed.join("\n")),
    names,
  };
}
