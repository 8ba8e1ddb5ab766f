import type { Insertable } from "kysely";
import type { SourceItem } from "../connectors/index.ts";
import { POLICY_VERSION } from "../privacy/index.ts";
import { IsolatedReader, splitPassages } from "../readers/index.ts";
import type { Schema } from "../store/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { hashText } from "../text/hash.ts";
import { identifiersIn, NAME_STRENGTH, nameKey, namesOfPath } from "../text/identifiers.ts";
import type { LineRange, Outline, Passage } from "../text/outline.ts";
import { encodeContent, indexedText, readableText, textForModels } from "../text/passage-text.ts";
import { termsOf } from "../text/terms.ts";
import { hashReaders } from "./hash-readers.ts";
import { type Linked, linkDocument, type Pipeline } from "./linker.ts";
import { readFile } from "./read-file.ts";
import { type ScreenedText, screenDocument } from "./screen-document.ts";

/** Here a heading is often only large type, such as the claim at the top of a slide, so it is content too. */
const LAID_OUT = /^(?:pdf|docx|pptx|xlsx|html|email)$/;

type Origin = Pick<SourceItem, "url" | "stamp" | "gitDate">;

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
  columns: Pick<
    Insertable<Schema["documents"]>,
    "format" | "title" | "outdated" | "url" | "stamp" | "conversation" | "readers_hash" | "place" | "capture" | "policy"
  > & {
    content_hash: string;
    pipeline: string;
  };
  date: { value: string; origin: "document" | "git" } | undefined;
  /** Its readers, when the document itself says that they are fewer than its source's. */
  grants?: readonly string[];
  passages: PreparedPassage[];
  linked: Linked;
  warnings?: string[];
}

/** What comes from a document's text alone. It has no terms yet, which would be slow to pass between threads. */
export interface Draft extends Omit<PreparedDocument, "passages"> {
  passages: (Omit<PreparedPassage, "terms"> & { indexed: string })[];
}

/** Reads, scrubs, screens, splits and links one file. Most files hold one document; an archive or a mailbox holds many. */
export async function* prepareFile(
  item: SourceItem,
  pipeline: Pipeline,
  signal: AbortSignal,
): AsyncIterable<PreparedDocument> {
  const isolated = new IsolatedReader();
  try {
    for await (const read of readFile(item, isolated)) {
      if ("reason" in read) throw new OnrecordError("invalid_input", read.reason);
      const { allowed } = await screenDocument(read, pipeline.screening, [], signal);
      if (allowed) yield await prepareDocument(item, allowed, pipeline);
    }
  } finally {
    isolated.close();
  }
}

export async function prepareDocument(item: Origin, safe: ScreenedText, pipeline: Pipeline): Promise<PreparedDocument> {
  return completeDraft(item, await draftDocument(safe, pipeline));
}

export async function completeDraft({ url, stamp, gitDate }: Origin, draft: Draft): Promise<PreparedDocument> {
  const committed = draft.date ? undefined : await gitDate();
  return {
    ...draft,
    columns: { ...draft.columns, url, stamp },
    date: committed ? { value: committed, origin: "git" } : draft.date,
    passages: draft.passages.map(({ lines, content, vectorKey, names, indexed }) => ({
      lines,
      content,
      vectorKey,
      names,
      terms: termsOf(indexed),
    })),
  };
}

export async function draftDocument(safe: ScreenedText, pipeline: Pipeline): Promise<Draft> {
  const { path, format, text, hash } = safe;
  const outline = await safe.outline();
  const passages = splitPassages(outline, { quotesHeadings: LAID_OUT.test(format) });
  if (passages.length === 0 && outline.title) passages.push(titlePassage(outline.title, text));
  return {
    path,
    grants: safe.readers,
    warnings: outline.warnings,
    text,
    columns: {
      format,
      conversation: safe.isConversation ? 1 : 0,
      readers_hash: hashReaders(safe.readers),
      place: safe.place ?? null,
      capture: safe.capture
        ? JSON.stringify({ kind: safe.capture.kind, tags: safe.capture.tags, metadata: safe.capture.metadata })
        : null,
      policy: POLICY_VERSION,
      title: outline.title ?? null,
      outdated: outline.outdated ? 1 : 0,
      content_hash: hash,
      pipeline: pipeline.version,
    },
    date: outline.date ? { value: outline.date, origin: "document" } : undefined,
    linked: await linkDocument(pipeline, { path, format, text, outline }),
    passages: passages.map((passage, index) => draftPassage(passage, outline, path, index === 0)),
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

function draftPassage(
  passage: Passage,
  outline: Outline,
  path: string,
  opensDocument: boolean,
): Draft["passages"][number] {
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
  for (const name of passage.blocks.flatMap((block) => block.defines ?? []))
    names.set(nameKey(name), NAME_STRENGTH.definition);

  return {
    lines: passage.lines,
    content: encodeContent(inContext),
    vectorKey: hashText(textForModels(inContext)),
    indexed: indexedText(inContext, path),
    names,
  };
}
