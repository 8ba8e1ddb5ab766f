import { z } from "zod";
import type { Block } from "./outline.ts";

/** A passage with what its document says about it. */
export interface PassageInContext {
  /** The title that the document states, if it states one. */
  title: string | null;
  headings: readonly string[];
  /** The author's keywords, on a document's first passage only. */
  keywords: string;
  blocks: readonly Block[];
}

/** Compiled, since a search reads a hundred of these. */
const storedContent = z.compile(
  z.tuple([
    z.array(z.string()),
    z.string(),
    z.array(
      z.tuple([
        z.enum(["heading", "paragraph", "item", "row", "code", "field"]),
        z.number(),
        z.number(),
        z.number(),
        z.string(),
        z.string().optional(),
      ]),
    ),
  ]),
);

export function encodeContent({ headings, keywords, blocks }: Omit<PassageInContext, "title">): string {
  return JSON.stringify([
    headings,
    keywords,
    blocks.map(({ kind, lines, depth, text, locator }) =>
      locator ? [kind, lines[0], lines[1], depth, text, locator] : [kind, lines[0], lines[1], depth, text],
    ),
  ]);
}

export function decodeContent(stored: string): Omit<PassageInContext, "title"> {
  const [headings, keywords, blocks] = storedContent.parse(JSON.parse(stored));
  return {
    headings,
    keywords,
    blocks: blocks.map(([kind, first, last, depth, text, locator]) => ({
      kind,
      lines: [first, last],
      depth,
      text,
      locator,
    })),
  };
}

export function readableText(blocks: readonly Block[]): string {
  return blocks.map(({ kind, text }) => (kind === "item" ? `- ${text}` : text)).join("\n");
}

/** Where a passage stands: "Leave > Annual leave". */
export function breadcrumb({ title, headings }: Pick<PassageInContext, "title" | "headings">): string {
  return [title, ...headings].filter(Boolean).join(" > ");
}

/** What models read. It leaves out the path, so that a renamed file keeps its vectors. */
export function textForModels(passage: PassageInContext): string {
  return [breadcrumb(passage), passage.keywords, readableText(passage.blocks)].filter(Boolean).join("\n");
}

/** What the keyword index reads. The nearest heading counts twice: it says what the passage is about. */
export function indexedText({ title, headings, keywords, blocks }: PassageInContext, path: string): string {
  return [displayTitle({ title, path }), ...headings, headings.at(-1), keywords, readableText(blocks)].join("\n");
}

/** A document without a title goes by its file name. */
export function displayTitle({ title, path }: { title: string | null; path: string }): string {
  return title ?? path.slice(path.lastIndexOf("/") + 1).replace(/(?<=.)\.[^.]+$/, "");
}
