import type { DocumentToLink } from "../../ingest/index.ts";
import type { Block, LineRange } from "../../text/outline.ts";

export interface Section {
  /** Without its numbering, in lower case. */
  name: string;
  heading: Block;
  /** Up to the next heading of any depth. */
  blocks: Block[];
  /** With its subsections. */
  lines: LineRange;
}

/** A document, divided where a record keeps its parts. */
export interface Page {
  path: string;
  lines: string[];
  /** What stands above the first section. */
  head: Block[];
  sections: Section[];
}

const HEAD_SECTION = /^(?:meta ?data|preamble|headers?|(?:document |record )?(?:info|information|details|control))$/;

export function pageOf({ path, text, outline }: DocumentToLink): Page {
  const lines = text.split("\n");
  const page: Page = { path, lines, head: [], sections: [] };
  const open: Section[] = [];
  let titleSeen = outline.blocks.some((block) => block.kind === "field" && /^title:/i.test(block.text));
  for (const block of outline.blocks) {
    const current = page.sections.at(-1);
    if (block.kind !== "heading") {
      (current?.blocks ?? page.head).push(block);
      continue;
    }
    const name = block.text.toLowerCase().replace(/^[^\p{L}]+|[\s:.]+$/gu, "");
    const isTitle = !titleSeen && !/^(?:status|context|summary|abstract|motivation|introduction)\b/.test(name);
    titleSeen = true;
    if (!current && (isTitle || block.text === outline.title || HEAD_SECTION.test(name))) {
      page.head.push(block);
      continue;
    }
    while ((open.at(-1)?.heading.depth ?? 0) >= block.depth) {
      const closed = open.pop();
      if (!closed) break;
      closed.lines[1] = block.lines[0] - 1;
    }
    const section: Section = { name, heading: block, blocks: [], lines: [block.lines[0], lines.length] };
    open.push(section);
    page.sections.push(section);
  }
  return page;
}

export function verbatim({ lines }: Page, [first, last]: LineRange): string {
  return lines.slice(first - 1, last).join("\n");
}
