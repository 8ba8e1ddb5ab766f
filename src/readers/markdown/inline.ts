import type { MarkdownIt, StateInline, Token } from "markdown-it";
import { feedHtml } from "../html/feed-html.ts";
import type { Flow } from "../html/flow.ts";
import { capitalise, countUpTo, lineStartsOf } from "../lines.ts";

const WIKI_LINK = /\[\[([^[\]\n|]{1,300})(?:\|([^[\]\n]{0,300}))?\]\](?!\()/y;
const FOOTNOTE_MARK = /\[\^[^\]\s]{1,60}\](?!\()/y;
const CALLOUT_MARK = /\[!([A-Za-z]{2,20})\][+-]?/y;

/** Adds wiki links, footnote marks and callouts, and makes each inline token note where it stands in its block. */
export function addInlineRules(parser: MarkdownIt): void {
  parser.inline.ruler.before("link", "brackets", brackets);
  parser.inline.State = class extends parser.inline.State {
    override pushPending(): Token {
      return Object.assign(super.pushPending(), { map: [this.pos, this.pos] });
    }
    override push(type: string, tag: string, nesting: Token["nesting"]): Token {
      return Object.assign(super.push(type, tag, nesting), { map: [this.pos, this.pos] });
    }
  };
}

function brackets(state: StateInline, silent: boolean): boolean {
  const start = state.src.startsWith("![[", state.pos) ? state.pos + 1 : state.pos;
  if (silent || state.src[start] !== "[") return false;
  for (const pattern of [WIKI_LINK, FOOTNOTE_MARK, CALLOUT_MARK]) {
    pattern.lastIndex = start;
    const match = pattern.exec(state.src);
    if (!match || pattern.lastIndex > state.posMax) continue;
    const [, target = "", label] = match;
    if (pattern === CALLOUT_MARK) state.pending += `${capitalise(target.toLowerCase())}:`;
    else if (!/\.(?:png|jpe?g|gif|svg|webp)$/i.test(target)) state.pending += label || target.replace("#", " ");
    state.pos = pattern.lastIndex;
    return true;
  }
  return false;
}

/** Feeds the content of a paragraph, heading or cell that starts on `firstLine`. */
export function feedInline(flow: Flow, { content: source, children }: Token, firstLine: number): void {
  const lineStarts = lineStartsOf(source);
  for (const token of children ?? []) {
    const offset = token.map?.[0] ?? 0;
    const line = firstLine + countUpTo(lineStarts, offset);
    switch (token.type) {
      case "text":
      case "text_special":
        flow.text(token.content.replaceAll("\n", " "), line);
        break;
      case "code_inline":
        flow.text(withLineBreaks(token.content, source, offset + token.markup.length), line);
        break;
      case "html_inline":
        feedHtml(flow, { text: token.content, line });
        break;
      case "image":
        feedInline(flow, token, line);
        break;
      case "link_open":
        flow.open("a", line, { href: String(token.attrGet("href")) });
        break;
      case "s_open":
        flow.open("s", line);
        break;
      case "s_close":
        flow.close("s", line);
        break;
      case "link_close":
        flow.close("a", line);
        break;
    }
  }
}

/** The parser turns a code span's line breaks into spaces and may trim one space at each end. */
function withLineBreaks(content: string, source: string, start: number): string {
  const written = source.slice(start, start + content.length + 1);
  if (!written.includes("\n")) return content;
  return written.replaceAll("\n", " ").startsWith(content) ? written.slice(0, content.length) : written;
}
