/** First and last line, counted from 1. */
export type LineRange = [first: number, last: number];

/** The smallest piece of a document that a reader sees as a whole. */
export interface Block {
  /** `item` is one list item without its children, `row` one table row, `field` a visible header such as "Status: Final". */
  kind: "heading" | "paragraph" | "item" | "row" | "code" | "field";
  lines: LineRange;
  /** What a reader would see: no markup, no list marker, and no line breaks except in code. */
  text: string;
  /** A heading's level from 1, a list item's nesting from 1; otherwise 0. */
  depth: number;
  /** Where a person finds it in a format without lines: "page 3", "slide 2", "00:14:05". */
  locator?: string;
  /** No passage runs on into this block: it opens a page, a slide or a definition. */
  startsPassage?: boolean;
  /** In source code: the definitions that it stands in, outermost first. */
  scope?: string[];
  /** In source code: the names that it defines. */
  defines?: string[];
}

/** A document as a reader would see it. */
export interface Outline {
  title?: string;
  /** The document's own date as YYYY-MM-DD, when it states one that cannot be misread. */
  date?: string;
  /** Search terms that the author supplied: keywords, tags, aliases. */
  keywords: string[];
  /** The page marks itself as outdated, deprecated or archived. */
  outdated: boolean;
  /** What could not be read or settled, for whoever added the file. */
  warnings?: string[];
  /** In document order. */
  blocks: Block[];
}

/** A run of blocks under one heading path: the unit of ranking and citation. */
export interface Passage {
  lines: LineRange;
  /** The headings above it, outermost first, without the document's title. */
  headings: string[];
  /** Its content. Holds a heading only when that has nothing under it, or in a format whose headings are quoted. */
  blocks: Block[];
}
