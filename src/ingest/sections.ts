import type { Block, LineRange, Outline } from "../text/outline.ts";

const WITHHELD = "[redacted:withheld]";

/** What lies under one heading, or on one page or slide. Together a document's sections cover all of its lines. */
export interface Section {
  lines: LineRange;
  heading: Block | undefined;
  paragraphs: string[];
}

export function sectionsOf(lines: readonly string[], blocks: readonly Block[]): Section[] {
  let section: Section = { lines: [1, lines.length], heading: undefined, paragraphs: [] };
  const sections = [section];
  let read = 0;
  // Comments and front matter are in no block, but are stored with the text.
  const addUnread = (until: number): void => {
    const unread = lines.slice(read, until).join("\n").trim();
    if (/\p{L}/u.test(unread)) section.paragraphs.push(unread);
  };
  for (const block of blocks) {
    const [first, last] = block.lines;
    addUnread(first - 1);
    if ((block.kind === "heading" || block.startsPassage) && first > read && first > section.lines[0]) {
      section.lines[1] = first - 1;
      section = { lines: [first, lines.length], heading: undefined, paragraphs: [] };
      sections.push(section);
    }
    if (block.kind === "heading") section.heading ??= block;
    section.paragraphs.push(block.text);
    for (const line of lines.slice(Math.max(read, first - 1), last)) {
      if (line.includes("<!--")) section.paragraphs.push(line.slice(line.indexOf("<!--")));
    }
    read = Math.max(read, last);
  }
  addUnread(lines.length);
  return sections.filter(({ paragraphs }) => paragraphs.length > 0);
}

/** Empties these lines, so that the others keep their numbers, and takes what came from them out of the outline. */
export function withhold(
  lines: readonly string[],
  outline: Outline,
  ranges: readonly LineRange[],
): { text: string; outline: Outline } {
  const kept = [...lines];
  for (const [first, last] of ranges) kept.fill("", first - 1, last)[first - 1] = WITHHELD;
  const isHeld = ({ lines: [from, to] }: Block): boolean => ranges.some(([first, last]) => from <= last && to >= first);
  const text = kept.join("\n");
  const removed = [
    ...ranges.flatMap(([first, last]) => lines.slice(first - 1, last)),
    ...outline.blocks.filter(isHeld).map((block) => block.text),
  ].join("\n");
  const survives = (words: string): boolean => !removed.includes(words) || text.includes(words);
  return {
    text,
    outline: {
      ...outline,
      title: outline.title && survives(outline.title) ? outline.title : undefined,
      keywords: outline.keywords.filter(survives),
      blocks: outline.blocks.filter((block) => !isHeld(block)),
    },
  };
}
