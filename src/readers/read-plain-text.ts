import type { Outline } from "../text/outline.ts";
import { BlockList } from "./block-list.ts";
import { describe } from "./describe.ts";
import { indentOf, sourceLines } from "./lines.ts";
import { readMailHeader } from "./mail-header.ts";

const RULE = /^ *([-=~*_#+^])\1{2,200}$/;
const MARKER = /^ *(?:[-*+•◦▪–]|\(?\d{1,3}[.)]|\(?[a-z]\)) +(?=\S)/;
const HASH_HEADING = /^(#{1,6}) +(?=\S)/;
const MAX_HEADING_CHARS = 100;
/** Editors wrap prose at 60 columns or more, so a line shorter than this was ended on purpose. */
const SHORT_LINE = 40;
const UNWRAPPED_LINE = 140;

export function readPlainText(text: string): Outline {
  const lines = sourceLines(text);
  const list = new BlockList();
  const header = readMailHeader(lines);
  for (const field of header.fields) list.add("field", field);

  const rules: string[] = [];
  let itemIndents: number[] = [];
  for (let at = header.end; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (!line || RULE.test(line)) continue;
    const rule = underline(lines, at);
    const hashes = lines[at - 1] || lines[at + 1]?.startsWith("#") ? undefined : HASH_HEADING.exec(line)?.[1];
    if (rule || hashes) {
      if (rule && !rules.includes(rule)) rules.push(rule);
      const depth = hashes?.length ?? rules.indexOf(rule ?? "") + 1;
      list.add("heading", { line: at + 1, text: line.slice(hashes?.length ?? 0) }, depth);
      itemIndents = [];
      continue;
    }

    const first = at;
    while (continues(lines, at + 1)) at++;
    const marker = MARKER.exec(line)?.[0] ?? "";
    const run = {
      line: first + 1,
      text: lines
        .slice(first, at + 1)
        .join("\n")
        .slice(marker.length),
    };
    const indent = indentOf(line);
    while ((itemIndents.at(-1) ?? -1) >= indent) itemIndents.pop();
    if (marker) list.add("item", run, itemIndents.push(indent));
    else list.addParagraph(run);
  }
  return describe(list.blocks);
}

/** The character that underlines the line, if it is a heading. */
function underline(lines: string[], at: number): string | undefined {
  const above = lines[at - 1] ?? "";
  const { length } = (lines[at] ?? "").trim();
  const below = lines[at + 1] ?? "";
  const isPlausible = length <= MAX_HEADING_CHARS && 2 * below.length >= length && (!above || RULE.test(above));
  return isPlausible ? RULE.exec(below)?.[1] : undefined;
}

function continues(lines: string[], at: number): boolean {
  const line = lines[at];
  if (!line || RULE.test(line) || MARKER.test(line)) return false;
  const previous = lines[at - 1] ?? "";
  if (/^\p{Ll}/u.test(line.trimStart()) || /[,\u3000-\u9FFF]/.test(previous.slice(-1))) return true;
  const leavesItem = MARKER.test(previous) && indentOf(line) <= indentOf(previous);
  return !leavesItem && previous.length >= SHORT_LINE && previous.length < UNWRAPPED_LINE;
}
