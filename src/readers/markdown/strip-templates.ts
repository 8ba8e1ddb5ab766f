import { BLOCK_ELEMENTS } from "../html/elements.ts";
import { countBreaks, joinRuns, keepBreaks } from "../lines.ts";
import { visibleArguments } from "./tag-arguments.ts";
import { type Construct, TemplateScanner } from "./template-scanner.ts";

export interface StrippedPage {
  /** Markdown and HTML, with as many lines as the source. */
  markdown: string;
  /** Lines, from 0, that stand inside a pair of tags, where indentation is layout and does not make code. */
  nestedLines: Set<number>;
}

/** Invisible, and dropped from blocks later. It keeps an emptied line from ending its paragraph or table. */
const FILLER = "\u2060";
const OPENER = /\n|\\[\\`{<]|`+|<!--|<(?=\/?[A-Za-z])|\{(?:[%{]|\/\*)?|%%/g;
const LINE_START = /([ \t>]{0,200})((?:[-*+]|\d{1,9}[.)])[ \t]+|!!!|\?\?\?|=== |\[\^)?(`{3,}(?![^\n]*`)|~{3,})?/y;
const CODE_TAG = /^(?:highlight|codeblock|code|mermaid)$/;
const RAW_TAG = /^(?:raw|verbatim)$/;

/** Removes Liquid, Jinja, Hugo and MDX syntax and all comments from a page, but not from its code. */
export function stripTemplates(text: string): StrippedPage {
  return new Stripper(text).run();
}

class Stripper {
  readonly #text: string;
  readonly #scanner: TemplateScanner;
  readonly #nestedLines = new Set<number>();
  #output = "";
  /** Everything before this offset has been written. */
  #copied = 0;
  #line = 0;
  #lineStart = 0;
  #nesting = 0;
  #isInList = false;
  #mayStartCode = true;

  constructor(text: string) {
    this.#text = text;
    this.#scanner = new TemplateScanner(text);
  }

  run(): StrippedPage {
    let at = this.#enterLine(0);
    for (;;) {
      OPENER.lastIndex = at;
      const match = OPENER.exec(this.#text);
      if (!match) break;
      const { 0: opener, index } = match;
      if (opener === "\n") {
        this.#advance(index, index + 1);
        at = this.#enterLine(index + 1);
      } else {
        const construct = opener.startsWith("\\") ? undefined : this.#scanner.scan(opener, index);
        at = construct ? this.#take(construct, index) : index + opener.length;
      }
    }
    this.#replace(this.#text.length, this.#text.length, "");
    return { markdown: this.#output, nestedLines: this.#nestedLines };
  }

  #advance(from: number, to: number): number {
    const passed = this.#text.slice(from, to);
    for (let at = passed.indexOf("\n"); at >= 0; at = passed.indexOf("\n", at + 1)) {
      this.#line++;
      this.#lineStart = from + at + 1;
      if (this.#nesting > 0) this.#nestedLines.add(this.#line);
    }
    return to;
  }

  /** Steps over code or a module statement that starts on this line, and gives the offset to go on from. */
  #enterLine(start: number): number {
    LINE_START.lastIndex = start;
    const [prefix = "", margin = "", marker, fence] = LINE_START.exec(this.#text) ?? [];
    const lineEnd = this.#endOfLine(start);
    if (start + margin.length >= lineEnd) {
      this.#mayStartCode = true;
      return lineEnd;
    }
    const isIndented = /^(?: {4}|\t)/.test(margin);
    if (isIndented && this.#mayStartCode && !this.#isInList && this.#nesting === 0) return lineEnd;
    if (marker) this.#isInList = true;
    else if (!margin && this.#mayStartCode) this.#isInList = false;
    this.#mayStartCode = false;

    if (fence) return this.#advance(start, this.#endOfFence(fence, lineEnd));
    const statement = !prefix && /[ie]/.test(this.#text.charAt(start)) && this.#scanner.scan("", start);
    return statement ? this.#take(statement, start) : start;
  }

  #endOfLine(from: number): number {
    const end = this.#text.indexOf("\n", from);
    return end < 0 ? this.#text.length : end;
  }

  #endOfFence(fence: string, from: number): number {
    const closing = /\n[ \t>]*(`{3,}|~{3,})[ \t]*(?=\n|$)/g;
    closing.lastIndex = from;
    for (let match = closing.exec(this.#text); match; match = closing.exec(this.#text)) {
      if (match[1]?.startsWith(fence)) return closing.lastIndex;
    }
    return this.#text.length;
  }

  #take(construct: Construct, start: number): number {
    const { kind, end, name = "", side } = construct;
    const isLiteralPair = kind === "tag" && side === "open" && (CODE_TAG.test(name) || RAW_TAG.test(name));
    const closing = isLiteralPair ? this.#scanner.closingTag(name, end) : undefined;
    if (closing) {
      const isCodeBlock = CODE_TAG.test(name) && this.#standsAlone(start, end);
      const fence = isCodeBlock && this.#text[closing.start - 1] === "\n" ? "~~~~~~~" : FILLER;
      for (const tag of [{ start, end }, closing]) {
        const alone = fence === FILLER && this.#text[tag.end] === "\n" ? "" : fence;
        this.#replace(tag.start, tag.end, keepBreaks(this.#text.slice(tag.start, tag.end), alone));
      }
      return this.#advance(start, closing.end);
    }

    const targetEnd = kind === "tag" ? this.#clearLinkTarget(start, end) : undefined;
    if (targetEnd) return this.#advance(start, targetEnd);

    if (kind === "element") this.#simplifyElement(construct, start);
    else if (kind !== "literal") this.#remove(construct, start);
    if (side && (kind === "tag" || BLOCK_ELEMENTS.has(name))) {
      this.#nesting = Math.max(0, this.#nesting + (side === "open" ? 1 : -1));
    }
    return this.#advance(start, end);
  }

  /** Drops a tag that stands in a link's target, with the rest of that target, and gives the offset after it. */
  #clearLinkTarget(start: number, tagEnd: number): number | undefined {
    const before = this.#text.slice(Math.max(this.#lineStart, start - 300), start);
    const isDefinition = /^ *\[[^\]^]+\]: *\S*$/.test(before);
    if (!isDefinition && !/\]\( ?[^()\s]*$/.test(before)) return undefined;
    const rest = (isDefinition ? /^.*/ : /^[^()\n]*\n?\)/).exec(this.#text.slice(tagEnd, tagEnd + 500))?.[0];
    if (rest === undefined) return undefined;
    const end = tagEnd + rest.length;
    const breaks = countBreaks(this.#text.slice(start, end));
    this.#replace(start, end, isDefinition ? `#${"\n".repeat(breaks)}` : `)${`\n${FILLER}`.repeat(breaks)}`);
    return end;
  }

  /** Template tags, JSX expressions and line breaks among its attributes would hide a tag from the Markdown parser. */
  #simplifyElement(element: Construct, start: number): void {
    const { name = "", end } = element;
    const source = this.#text.slice(start, end);
    if (!/[{\n]/.test(source)) return;
    if (name === "img") {
      this.#remove({ ...element, kind: "tag" }, start);
      return;
    }
    const kept = source.match(/\s(?:href="mailto:[^"{\n]*"|(?:col|row)span="?\d+"?)/gi)?.join("") ?? "";
    const tag = `<${element.side === "close" ? "/" : ""}${name}${kept.replaceAll("\n", " ")}>`;
    const lineBreak = BLOCK_ELEMENTS.has(name) && this.#standsAlone(start, end) ? "\n" : `\n${FILLER}`;
    this.#replace(start, end, tag + lineBreak.repeat(countBreaks(source)));
  }

  #remove({ kind, end, name, side }: Construct, start: number): void {
    const source = this.#text.slice(start, end);

    const shown = kind === "tag" && side !== "close" ? this.#shownText(name, source) : "";
    const isAlone = this.#standsAlone(start, end);
    const followsRow = /\|[ \t]*\n$/.test(this.#text.slice(Math.max(0, this.#lineStart - 9), this.#lineStart));
    if (isAlone && !shown && !followsRow) {
      this.#replace(start, end, keepBreaks(source, ""));
    } else {
      // The argument of a tag that opens a box is that box's heading, and not the start of its first sentence.
      const text = isAlone && shown && side === "open" ? `<p>${shown}</p>` : shown || (isAlone ? FILLER : "");
      this.#replace(start, end, keepBreaks(source, text).replaceAll("\n", `\n${FILLER}`));
    }
  }

  /** Each visible argument on its own line. An output tag shows only a literal, and never its filters' arguments. */
  #shownText(name: string | undefined, source: string): string {
    const literal = name === undefined ? /^\{\{-?\s*(?:"[^"]*"|'[^']*')/.exec(source)?.[0] : source;
    const runs = visibleArguments(name ?? "", literal ?? "").map(({ offset, text }) => ({
      line: countBreaks(source.slice(0, offset)),
      text,
    }));
    const joined = joinRuns(runs, " ");
    return runs.length > 0 ? "\n".repeat(joined.line) + joined.text : "";
  }

  #standsAlone(start: number, end: number): boolean {
    const isFirst = start - this.#lineStart < 200 && /^[ \t>]*$/.test(this.#text.slice(this.#lineStart, start));
    return isFirst && /^[ \t]*(?:\n|$)/.test(this.#text.slice(end, end + 200));
  }

  #replace(start: number, end: number, replacement: string): void {
    this.#output += this.#text.slice(this.#copied, start) + replacement;
    this.#copied = end;
  }
}
