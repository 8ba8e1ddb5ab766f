import type { Block, Outline, Passage } from "../text/outline.ts";
import { cutBlock, type Limits } from "./cut-block.ts";

const TARGET_CHARS = 700;
const MAX_LINES = 79;
/** A passage below this share of the target says too little to rank on its own. */
const SMALL = 0.35;
/** Keeps a paragraph that was mistaken for a heading from being repeated in full above every passage. */
const MAX_HEADING_CHARS = 300;

/**
 * Splits along headings, and packs each section's blocks into passages of about `targetChars` readable characters.
 * With `quotesHeadings`, a section's first passage also opens with its headings.
 */
export function splitPassages(
  outline: Outline,
  options: { targetChars?: number; quotesHeadings?: boolean } = {},
): Passage[] {
  const targetChars = Math.max(1, Math.floor(options.targetChars ?? TARGET_CHARS));
  const limits = { targetChars, maxChars: Math.floor(targetChars * 1.5), maxLines: MAX_LINES };
  const title = outline.title?.toLowerCase();
  const passages: Passage[] = [];
  const path: Block[] = [];
  let content: Block[] = [];
  let unquoted: Block[] = [];

  const closeSection = (nextDepth: number): void => {
    const heading = path.at(-1);
    const standsAlone = heading && content.length === 0 && nextDepth <= heading.depth;
    const headings = (standsAlone ? path.slice(0, -1) : path)
      .map((block) => block.text)
      .filter((text) => text.toLowerCase() !== title);
    const pieces = (standsAlone ? [heading] : content).flatMap((block) => cutBlock(block, limits));
    for (const [index, blocks] of stretchesOf(pieces)
      .flatMap((stretch) => pack(stretch, limits))
      .entries()) {
      const [first, last] = rangeOf(blocks);
      unquoted = unquoted.filter(({ lines }) => last - lines[0] < MAX_LINES);
      const headingLine = index === 0 && heading ? Math.min((unquoted[0] ?? heading).lines[0], first) : first;
      const scope = blocks[0]?.scope;
      passages.push({
        lines: [last - headingLine < MAX_LINES ? headingLine : first, last],
        headings: scope ? [...headings, ...scope] : headings,
        blocks: [...unquoted.filter((above) => !standsAlone || above !== heading), ...blocks],
      });
      unquoted = [];
    }
    content = [];
  };

  for (const block of outline.blocks) {
    if (block.kind !== "heading") {
      content.push(block);
    } else if (block.text.length > MAX_HEADING_CHARS) {
      content.push({ ...block, kind: "paragraph", depth: 0 });
    } else {
      closeSection(block.depth);
      while ((path.at(-1)?.depth ?? -1) >= block.depth) path.pop();
      path.push(block);
      if (options.quotesHeadings) unquoted.push(block);
    }
  }
  closeSection(0);
  return passages;
}

function stretchesOf(blocks: Block[]): Block[][] {
  const stretches: Block[][] = [];
  for (const block of blocks) {
    const current = stretches.at(-1);
    if (current && !block.startsPassage) current.push(block);
    else stretches.push([block]);
  }
  return stretches;
}

function pack(blocks: Block[], limits: Limits): Block[][] {
  const small = limits.targetChars * SMALL;
  const groups: Block[][] = [];
  let group: Block[] = [];
  let size = 0;
  for (const block of blocks) {
    const previous = group.at(-1);
    const isIntroduced = previous !== undefined && introduces(previous, block);
    const mayStretch = size < small || (isIntroduced && group.length === 1);
    const room = mayStretch ? limits.maxChars : limits.targetChars;
    const firstLine = (group[0] ?? block).lines[0];
    if (previous && (size + block.text.length > room || block.lines[1] - firstLine >= limits.maxLines)) {
      const movesLeadIn = isIntroduced && group.length > 1 && fits([previous, block], limits);
      groups.push(movesLeadIn ? group.slice(0, -1) : group);
      group = movesLeadIn ? [previous] : [];
      size = sizeOf(group);
    }
    group.push(block);
    size += block.text.length + 1;
  }
  const withTail = [...(groups.at(-1) ?? []), ...group];
  if (groups.length > 0 && size < small && fits(withTail, limits)) groups[groups.length - 1] = withTail;
  else if (group.length > 0) groups.push(group);
  return groups;
}

function introduces(block: Block, next: Block): boolean {
  if (block.kind === "item") return next.kind === "item" && next.depth > block.depth;
  return block.kind === "paragraph" && (next.kind === "item" || next.kind === "row" || block.text.endsWith(":"));
}

function fits(blocks: Block[], limits: Limits): boolean {
  const [first, last] = rangeOf(blocks);
  return sizeOf(blocks) <= limits.maxChars && last - first < limits.maxLines;
}

function sizeOf(blocks: Block[]): number {
  return blocks.reduce((size, block) => size + block.text.length + 1, 0);
}

function rangeOf(blocks: Block[]): Passage["lines"] {
  return [blocks[0]?.lines[0] ?? 1, blocks.reduce((last, block) => Math.max(last, block.lines[1]), 1)];
}
