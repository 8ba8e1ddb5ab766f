import type { MarkdownIt, StateBlock } from "markdown-it";
import { BLOCK_ELEMENTS } from "../html/elements.ts";
import { capitalise } from "../lines.ts";

/** markdown-it drops whatever is nested 100 tokens deep. */
const MAX_LEVEL = 90;
const INTERRUPTS = { alt: ["paragraph", "reference", "blockquote"] };
const ADMONITION = /^(?:!!!|\?\?\?\+?|===(?= +")|:{3,}) *(?:\{?\.?([\w-]+)\}?)?(.*)$/;

/** Adds the block syntax that documentation sites use beyond CommonMark, and lets Markdown stand inside HTML. */
export function addBlockRules(parser: MarkdownIt): void {
  const { ruler } = parser.block;
  ruler.disable("html_block");
  ruler.before("table", "too_deep", tooDeep);
  ruler.before("code", "indented_prose", indentedProse);
  ruler.before("heading", "hard_spaced_heading", hardSpacedHeading);
  ruler.before("reference", "footnote", footnote, INTERRUPTS);
  ruler.before("reference", "admonition", admonition, INTERRUPTS);
  ruler.before("reference", "html_lines", htmlLines, INTERRUPTS);
}

function textOf(state: StateBlock, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
}

function indentAt(state: StateBlock, line: number): number {
  return (state.sCount[line] ?? 0) - state.blkIndent;
}

function pushLine(state: StateBlock, line: number, content: string, type = "paragraph", tag = "p"): void {
  state.push(`${type}_open`, tag, 1).map = [line, line + 1];
  Object.assign(state.push("inline", "", 0), { content, map: [line, line + 1], children: [] });
  state.push(`${type}_close`, tag, -1);
}

function tooDeep(state: StateBlock, line: number): boolean {
  if (state.level < MAX_LEVEL) return false;
  pushLine(state, line, textOf(state, line));
  state.line = line + 1;
  return true;
}

/** Parses the lines from `line` on that are indented as far as it is, as if they were not. */
function parseIndented(state: StateBlock, line: number, endLine: number): void {
  const outerIndent = state.blkIndent;
  state.blkIndent = state.sCount[line] ?? 0;
  state.level++;
  state.md.block.tokenize(state, line, endLine);
  state.level--;
  state.blkIndent = outerIndent;
}

function indentedProse(state: StateBlock, line: number, endLine: number): boolean {
  const { nestedLines } = state.env;
  if (indentAt(state, line) < 4 || !(nestedLines instanceof Set && nestedLines.has(line))) return false;
  parseIndented(state, line, endLine);
  return true;
}

/** Reads a one-line opener as a paragraph, and what is indented below it as its body. */
function pushAside(state: StateBlock, line: number, endLine: number, opener: string): void {
  pushLine(state, line, opener);
  state.line = line + 1;
  const next = state.skipEmptyLines(line + 1);
  if (next < endLine && indentAt(state, next) >= 4) parseIndented(state, next, endLine);
}

/** Pasted text, and some keyboards, put a no-break space after the mark. Before a number it is meant: `# 5`. */
function hardSpacedHeading(state: StateBlock, line: number): boolean {
  const [, marks, content] = /^(#{1,6})\u00a0(?!\d+\s)(.+)/.exec(textOf(state, line)) ?? [];
  if (!marks || !content) return false;
  pushLine(state, line, content.trim(), "heading", `h${marks.length}`);
  state.line = line + 1;
  return true;
}

function footnote(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const marker = /^\[\^[^\]\s]{1,60}\]:/.exec(textOf(state, line))?.[0];
  if (!marker) return false;
  if (silent) return true;
  let last = line;
  while (last + 1 < endLine && /^[\p{L}\p{N}]/u.test(textOf(state, last + 1))) last++;
  const lines = state.getLines(line, last + 1, state.blkIndent, false).trimStart();
  pushLine(state, line, lines.slice(marker.length));
  pushAside(state, last, endLine, "");
  return true;
}

/** `!!! note "Title"` in MkDocs, and `:::note[Title]` in Docusaurus, VitePress, MyST and Pandoc. */
function admonition(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const match = ADMONITION.exec(textOf(state, line));
  if (!match) return false;
  if (silent) return true;
  const [, type = "", rest = ""] = match;
  const title = rest.trim().replace(/^["[]|["\]]$/g, "");
  const label = capitalise(type);
  pushAside(state, line, endLine, label && title ? `${label}: ${title}` : title || (label && `${label}:`));
  return true;
}

/** Only `<pre>` and lines that start with a block's tag and hold no text are plain HTML. Other tags are inline. */
function htmlLines(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const text = textOf(state, line);
  const name = /^<\/?([a-z][a-z\d]*)(?=[\s/>]|$)/i.exec(text)?.[1]?.toLowerCase();
  if (!name || !BLOCK_ELEMENTS.has(name)) return false;
  const isPreformatted = name === "pre" && text[1] !== "/";
  if (!isPreformatted && text.replace(/<[^<>]*>/g, "").trim() !== "") return false;
  if (silent) return true;
  let last = line;
  while (isPreformatted && last + 1 < endLine && !/<\/pre>/i.test(textOf(state, last))) last++;
  const content = state.getLines(line, last + 1, state.blkIndent, false);
  Object.assign(state.push("html_block", "", 0), { content, map: [line, last + 1] });
  state.line = last + 1;
  return true;
}
