import type { Outline } from "../text/outline.ts";
import { BlockList } from "./block-list.ts";

/** Each rule is a row of its own. Comments and section names are paragraphs. */
export function readCodeowners(text: string): Outline {
  const list = new BlockList();
  for (const [index, line] of text.split("\n").entries()) {
    const isRule = !/^\s*(?:#|\^?\[)/.test(line);
    list.add(isRule ? "row" : "paragraph", { line: index + 1, text: line.replace(/^\s*#+/, "") });
  }
  return { keywords: [], outdated: false, blocks: list.blocks };
}
