import type { Outline } from "../../text/outline.ts";
import { BlockList, CellList, tidy } from "../block-list.ts";
import { describe, type Property } from "../describe.ts";
import { feedHtml } from "../html/feed-html.ts";
import { Flow } from "../html/flow.ts";
import { capitalise, joinRuns, type Run, sourceLines } from "../lines.ts";
import { Substitutions } from "../substitutions.ts";
import { addTable } from "../table.ts";
import { fieldText, isSummary } from "../visible-fields.ts";
import { macroLabel, plainInline, withAttributes } from "./inline.ts";
import { tableRows } from "./table-rows.ts";

const HEADING = /^(={1,6}|#{1,6}) +(?=\S)/;
const ATTRIBUTE_ENTRY = /^:(!?[\w][\w-]{0,60}!?):(?: +|$)/;
const BLOCK_ATTRIBUTES = /^\[(?:[\w.#%",][^[\]]*|\[[^[\]]*\])?\]$/;
const BLOCK_MACRO = /^([a-z][\w-]{0,30})::(?!\s)([^[]*)\[(.*)\]$/;
const ENCLOSING = /^(?:-{4,}|\.{4,}|\+{4,}|\/{4,}|[|,]={3,})$|^```(?=[^`]*$)/;
/** These delimit ordinary content or draw a line, so they only end a paragraph. */
const DIVIDER = /^(?:={4,}|\*{4,}|_{4,}|-{2,3}|\+|'{3,}|<{3,}|\*\*\*|!={3,})$/;
const ITEM = /^ *(\*{1,5}|-|\.{1,5}|\d{1,4}\.|<(?:\d+|\.)>) +(?:\[ \] )?(?=\S)/;
const TERM = /^ *(\S.{0,200}?)(:{2,4}|;;)(?: +|$)/;
const ADMONITION = /^\[(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\b/;
/** Attributes that the processor and site generators define for themselves. */
const SETTING =
  /^(?:toc|sect|source-|page-|pdf-|icons|doctype|stem|experimental|id|xref|link|table-|figure-)|dir$|-caption$/;
const UNDERLINES = "=-~^";
const CHARACTERS = {
  nbsp: " ",
  sp: " ",
  empty: "",
  zwsp: "",
  plus: "+",
  vbar: "|",
  amp: "&",
  lt: "<",
  gt: ">",
  cpp: "C++",
};

/** What the whole document shares with the content of its table cells. */
interface Context {
  attributes: Substitutions;
  /** The attributes that the text refers to, and so shows in place. */
  referenced: Set<string>;
  declared: Property[];
}

export function readAsciidoc(text: string): Outline {
  const attributes = new Substitutions(text.length);
  for (const [name, value] of Object.entries(CHARACTERS)) attributes.define(name, value);
  const context: Context = { attributes, referenced: new Set(text.match(/(?<=\{)[\w-]{1,60}(?=\})/g)), declared: [] };
  const list = new BlockList();
  new BlockReader({ line: 1, text }, list, context).read();
  return describe(list.blocks, context.declared);
}

class BlockReader {
  readonly #lines: string[];
  readonly #firstLine: number;
  readonly #list: BlockList;
  readonly #context: Context;
  #at = 0;
  /** The bracketed lines above the next block. */
  #blockAttributes = "";
  #admonition: Run | undefined;
  #markers: string[] = [];
  #isInHeader: boolean;

  constructor({ line, text }: Run, list: BlockList, context: Context) {
    this.#lines = sourceLines(text);
    this.#firstLine = line;
    this.#list = list;
    this.#context = context;
    this.#isInHeader = !(list instanceof CellList);
  }

  read(): void {
    while (this.#at < this.#lines.length) {
      const run = { line: this.#firstLine + this.#at, text: this.#lines[this.#at++] ?? "" };
      if (!run.text || isComment(run.text) || DIVIDER.test(run.text) || this.#metadata(run)) continue;
      if (!this.#heading(run)) {
        this.#block(run);
        this.#isInHeader = false;
      }
      this.#admonition = undefined;
      this.#blockAttributes = "";
    }
  }

  #inline({ line, text }: Run): Run {
    return { line, text: plainInline(text, this.#context.attributes) };
  }

  /** Reads a line that describes the document or the next block. */
  #metadata({ line, text }: Run): boolean {
    const entry = ATTRIBUTE_ENTRY.exec(text);
    if (entry?.[1]) this.#attributeEntry(entry[1], { line, text: text.slice(entry[0].length) });
    else if (BLOCK_ATTRIBUTES.test(text)) {
      this.#blockAttributes += text.slice(0, 1000 - Math.min(1000, this.#blockAttributes.length));
      const type = ADMONITION.exec(text)?.[1];
      if (type) this.#admonition = { line, text: `${capitalise(type.toLowerCase())}:` };
    } else if (/^\.[^\s.]/.test(text)) this.#addParagraph({ line, text: text.slice(1) });
    else return false;
    return true;
  }

  #attributeEntry(name: string, { line, text }: Run): void {
    const parts = [text];
    while (parts.at(-1)?.endsWith(" \\") && this.#lines[this.#at]) parts.push(this.#lines[this.#at++] ?? "");
    const { attributes, referenced, declared } = this.#context;
    const value = withAttributes(parts.join("\n").replaceAll(" \\\n", "\n"), attributes);
    attributes.define(name, tidy(value));
    if (!this.#isInHeader || this.#admonition) return;

    const property = { name: name.replace(/^page-(?=status|tags)/, ""), values: [plainInline(value, attributes)] };
    declared.push(property);
    if (referenced.has(name) || SETTING.test(property.name)) return;
    if (isSummary(property)) this.#addParagraph({ line, text: value });
    else this.#list.add("field", { line, text: fieldText(property) ?? "" });
  }

  #heading({ line, text }: Run): boolean {
    const marks = HEADING.exec(text)?.[1];
    const below = this.#lines[this.#at] ?? "";
    const isUnderlined =
      /^[\p{L}\d]/u.test(text) &&
      !this.#lines[this.#at - 2] &&
      !/[.:]/.test(text.slice(-1)) &&
      /^(?:={3,}|-{3,}|~{3,}|\^{3,})$/.test(below) &&
      Math.abs(below.length - text.length) <= 1;
    if (!marks && !isUnderlined) return false;
    if (!marks) this.#at++;
    const depth = marks?.length ?? UNDERLINES.indexOf(below.charAt(0)) + 1;
    const title = text.slice(marks?.length ?? 0).replace(/ ={1,6}$/, "");
    this.#list.add("heading", this.#inline({ line, text: title }), depth);
    this.#markers = [];
    if (depth > 1) this.#isInHeader = false;
    else if (this.#isInHeader) this.#byline();
    return true;
  }

  /** The author line and the revision line that may follow the document's title. */
  #byline(): void {
    for (const name of ["Author", "Revision"]) {
      const text = this.#lines[this.#at] ?? "";
      const isByline = name === "Author" ? /^\p{L}[^:]*[^.:]$/u.test(text) : /^v?\d/.test(text);
      if (!isByline || text.length > 300) return;
      this.#list.add("field", this.#inline({ line: this.#firstLine + this.#at++, text: `${name}: ${text}` }));
      const date = text.replace(/^v?[\d.]+, */, "").replace(/: .*/, "");
      if (name === "Revision") this.#context.declared.push({ name: "revdate", values: [date] });
    }
  }

  #block(run: Run): void {
    const { line, text } = run;
    const delimiter = ENCLOSING.exec(text)?.[0];
    const macro = BLOCK_MACRO.exec(text);
    const item = ITEM.exec(text);
    const term = TERM.exec(text);
    if (delimiter) this.#enclosed(delimiter);
    else if (macro) {
      if (macro[1] === "image") this.#addParagraph({ line, text: macroLabel(macro[3] ?? "") });
    } else if (/^\[(?:source|listing|literal|,)/.test(this.#blockAttributes))
      this.#list.addCode(this.#paragraph(run, true));
    else if (item?.[1]) {
      this.#addItem(item[1].replace(/\d+/, "1"), this.#paragraph({ line, text: text.slice(item[0].length) }));
    } else if (term?.[2]) {
      this.#addItem(term[2], this.#paragraph({ line, text: `${term[1]}: ${text.slice(term[0].length)}` }));
    } else if (text.startsWith(" ") && this.#markers.length === 0) this.#list.addCode(this.#paragraph(run, true));
    else {
      if (this.#lines[this.#at - 2] === "") this.#markers = [];
      const isHidden = this.#blockAttributes.startsWith("[comment]");
      const paragraph = this.#paragraph(run);
      if (!isHidden) this.#addParagraph(paragraph);
    }
  }

  /** Adds to a first line those that continue it. */
  #paragraph({ line, text }: Run, isCode = false): Run {
    const lines = [text];
    const isInList = this.#markers.length > 0 || ITEM.test(this.#lines[this.#at - 1] ?? "") || text.includes(": ");
    for (let next = this.#lines[this.#at]; next; next = this.#lines[++this.#at]) {
      if (ENCLOSING.test(next) || DIVIDER.test(next) || BLOCK_ATTRIBUTES.test(next)) break;
      if (!isCode && (ITEM.test(next) || BLOCK_MACRO.test(next) || (isInList && TERM.test(next)))) break;
      lines.push(!isCode && isComment(next) ? "" : next);
    }
    return { line, text: lines.join("\n") };
  }

  #addParagraph(run: Run): void {
    const text = this.#inline(run);
    this.#list.addParagraph(this.#admonition ? joinRuns([this.#admonition, text], " ") : text);
    this.#admonition = undefined;
  }

  /** A marker not yet seen in this list opens a deeper level. */
  #addItem(marker: string, run: Run): void {
    const known = this.#markers.indexOf(marker);
    this.#markers = known < 0 ? [...this.#markers, marker] : this.#markers.slice(0, known + 1);
    this.#list.add("item", this.#inline(run), this.#markers.length);
  }

  #enclosed(delimiter: string): void {
    const closing = this.#lines.indexOf(delimiter, this.#at);
    const end = closing < 0 ? this.#lines.length : closing;
    const content = { line: this.#firstLine + this.#at, text: this.#lines.slice(this.#at, end).join("\n") };
    this.#at = end + 1;
    if (delimiter.startsWith("/")) return;
    if (delimiter.startsWith("+")) {
      const flow = new Flow(this.#list);
      feedHtml(flow, content);
      flow.end();
    } else if (delimiter.endsWith("=") && !(this.#list instanceof CellList)) this.#table(content, delimiter);
    else this.#list.addCode({ ...content, text: content.text.replace(/^include::.*\]$/gm, "") });
  }

  #table({ line, text }: Run, delimiter: string): void {
    const rows = tableRows({ line, text: text.replace(/^\/\/(?!\/).*/gm, "") }, delimiter, this.#blockAttributes);
    for (const cell of rows.flatMap((row) => row.cells)) {
      const written = { line: cell.line, text: cell.text.replace(/^ +/, "") };
      const list = new CellList();
      if (written.text.trim().includes("\n")) new BlockReader(written, list, this.#context).read();
      else list.addParagraph(this.#inline(written));
      Object.assign(cell, list.content(cell.line));
    }
    addTable(this.#list, rows);
  }
}

function isComment(text: string): boolean {
  return text.startsWith("//") && !text.startsWith("///");
}
