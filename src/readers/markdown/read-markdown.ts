import createParser, { type Token } from "markdown-it";
import type { Block, Outline } from "../../text/outline.ts";
import { BlockList } from "../block-list.ts";
import { describe } from "../describe.ts";
import { feedHtml } from "../html/feed-html.ts";
import { Flow } from "../html/flow.ts";
import { countBreaks } from "../lines.ts";
import { fieldText, isSummary } from "../visible-fields.ts";
import { addBlockRules } from "./block-rules.ts";
import { type Entry, splitFrontMatter } from "./front-matter.ts";
import { addInlineRules, feedInline } from "./inline.ts";
import { stripTemplates } from "./strip-templates.ts";

const parser = createParser({ html: true }).use(addBlockRules).use(addInlineRules);
// Nothing is rendered, so every link is safe and none needs encoding.
parser.validateLink = () => true;
parser.normalizeLink = (url) => url;
parser.normalizeLinkText = (url) => url;

const BOLD_LINE = /^(\*\*|__)(?!.*: )[^*_\n[]{1,80}(?<![.,;:!])\1$/;
const WIKI_LINK = /\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g;
const MAX_ENTRY_LINES = 40;
const TASK_BOX = /^\[ \] /;
const CONTENTS_MARK = /^(?:\[\[?_?toc_?\]\]?)$/i;

export function readMarkdown(text: string): Outline {
  const { entries, body } = splitFrontMatter(text);
  const list = new BlockList();
  for (const entry of entries) addEntry(list, entry);
  const boldLines = addBody(list, body);
  promoteBoldLines(list.blocks, boldLines);
  return describe(list.blocks, entries);
}

function addEntry(list: BlockList, entry: Entry): void {
  const { line, source, values } = entry;
  const last = line + countBreaks(source);
  if (last - line > MAX_ENTRY_LINES) {
    // Taken as written, so that its parts keep their own lines.
    if (isSummary(entry)) list.add("paragraph", { line: line + 1, text: source.slice(source.indexOf("\n") + 1) });
  } else if (isSummary(entry)) {
    list.addSpanning("paragraph", plainText(values.join(" ")), [line, last]);
  } else {
    list.addSpanning("field", fieldText(entry)?.replace(WIKI_LINK, "$1") ?? "", [line, last]);
  }
}

function plainText(markdown: string): string {
  const list = new BlockList();
  addBody(list, markdown);
  return list.blocks.map((block) => block.text).join(" ");
}

/** Gives the lines of the paragraphs that are wholly bold. */
function addBody(list: BlockList, body: string): Set<number> {
  // The parser would count a stray CR as a line.
  const { markdown, nestedLines } = stripTemplates(body.replaceAll("\r", " "));
  const tokens = parser.parse(markdown, { nestedLines });
  const flow = new Flow(list);
  const boldLines = new Set<number>();
  let line = 1;
  for (const [index, token] of tokens.entries()) {
    if (token.map) line = token.map[0] + 1;
    if (token.type === "inline") {
      if (CONTENTS_MARK.test(token.content)) continue;
      if (flow.isAtTopLevel && BOLD_LINE.test(token.content)) boldLines.add(line);
      const first = token.children?.[0];
      if (first && tokens[index - 2]?.type === "list_item_open") first.content = first.content.replace(TASK_BOX, "");
      feedInline(flow, token, line);
    } else {
      feedBlock(flow, token, line);
    }
  }
  flow.end();
  return boldLines;
}

function feedBlock(flow: Flow, token: Token, line: number): void {
  // A heading in Markdown ends an HTML table that was left open.
  if (token.type === "heading_open") flow.end();
  if (token.type === "fence") flow.code({ text: token.content, line: line + 1 });
  else if (token.type === "code_block") flow.code({ text: token.content, line });
  else if (token.type === "html_block") feedHtml(flow, { text: token.content, line });
  else if (token.nesting < 0) flow.close(token.tag, line);
  else flow.open(token.tag, line);
}

/** A short bold line with text below it is a heading, one level under the last real one. */
function promoteBoldLines(blocks: Block[], boldLines: Set<number>): void {
  const isBold = (block: Block): boolean => block.kind === "paragraph" && boldLines.has(block.lines[0]);
  let depth = 1;
  for (const [index, block] of blocks.entries()) {
    const next = blocks[index + 1];
    if (block.kind === "heading") depth = block.depth;
    else if (isBold(block) && next && next.kind !== "heading" && !isBold(next)) {
      block.kind = "heading";
      block.depth = depth + 1;
    }
  }
}
