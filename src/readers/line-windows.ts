import type { Block, Outline } from "../text/outline.ts";
import { BlockList } from "./block-list.ts";

/** Code without a grammar: a block for each run of lines between empty ones, which passages then pack. */
export function readLineWindows(text: string): Outline {
  const lines = text.split("\n");
  return { keywords: [], outdated: false, blocks: codeBlocks(lines, 0, lines.length) };
}

/** `from` and `to` index `lines`; `to` is exclusive. */
export function codeBlocks(lines: string[], from: number, to: number): Block[] {
  const list = new BlockList();
  for (let start = from, at = from; at <= to; at++) {
    if (at < to && lines[at]?.trim()) continue;
    if (at > start) list.addCode({ line: start + 1, text: lines.slice(start, at).join("\n") });
    start = at + 1;
  }
  return list.blocks;
}
