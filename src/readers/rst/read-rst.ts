import type { Block, Outline } from "../../text/outline.ts";
import { BlockList, CellList, tidy } from "../block-list.ts";
import { describe, type Property } from "../describe.ts";
import { capitalise, joinRuns, type Run, sourceLines } from "../lines.ts";
import { readMailHeader } from "../mail-header.ts";
import { Substitutions } from "../substitutions.ts";
import { addTable } from "../table.ts";
import { addDirective } from "./directives.ts";
import { type DrawnTable, drawnTableAt } from "./drawn-tables.ts";
import { plainInline } from "./inline.ts";
import { bodyAfter, indentedFrom, nextEmpty, nextFilled, type Region, runOf, sliceRegion } from "./region.ts";

/** Where nested content stands, and what its first paragraph becomes. */
interface Place {
  list: BlockList;
  nesting: number;
  listDepth: number;
  lead?: { kind: Exclude<Block["kind"], "code">; label?: Run };
}

const BULLET = /^[-*+•‣⁃](?: +|$)/;
const ENUMERATOR = /^(?:\((?:\d{1,4}|#|[a-zA-Z]|[ivxIVX]{1,6})\)|(?:\d{1,4}|#|[a-zA-Z]|[ivxIVX]{1,6})[.)]) +/;
const FIELD = /^:([^:`\s][^:`]{0,80}):(?: +|$)/;
const DIRECTIVE = /^\.\. +([\w][\w.+:-]{0,60}?) ?::(?: +|$)/;
const FOOTNOTE = /^\.\. +\[([\w#*.-]{1,60})\](?: +|$)/;
const SUBSTITUTION = /^ {0,40}\.\. \|([^|\n]{1,60})\| +(\w+)::[ \n]*(.*(?:\n +[^\s:].*){0,20})/gm;
const MAX_NESTING = 24;

export function readRst(text: string): Outline {
  return new RstReader(text).read();
}

class RstReader {
  readonly #lines: string[];
  readonly #substitutions: Substitutions;
  readonly #declared: Property[] = [];
  /** A section's level is the order in which its adornment first appeared. */
  readonly #adornments: string[] = [];

  constructor(text: string) {
    this.#lines = sourceLines(text);
    this.#substitutions = new Substitutions(text.length);
    for (const [, name = "", type, value = ""] of text.includes(".. |") ? text.matchAll(SUBSTITUTION) : []) {
      const shown =
        type === "replace" ? plainInline(value, this.#substitutions) : type === "unicode" ? characters(value) : "";
      this.#substitutions.define(name, tidy(shown));
    }
  }

  read(): Outline {
    const list = new BlockList();
    const header = readMailHeader(this.#lines);
    for (const field of header.fields) list.add("field", this.#inline(field));
    this.#body(sliceRegion({ line: 1, lines: this.#lines }, header.end), { list, nesting: 0, listDepth: 0 });
    return describe(list.blocks, this.#declared);
  }

  #inline({ line, text }: Run): Run {
    return { line, text: plainInline(text, this.#substitutions) };
  }

  #body(region: Region, outer: Place): void {
    const place = { ...outer, nesting: outer.nesting + 1 };
    if (place.nesting > MAX_NESTING) this.#addText(runOf(region), place);
    else {
      const { lines } = region;
      for (let at = nextFilled(lines, 0); at < lines.length; at = nextFilled(lines, at)) {
        at = this.#construct(region, at, place) ?? this.#paragraph(region, at, place);
      }
    }
    this.#settle(place);
  }

  /** Parses content under a marker and gives the number of lines it took. */
  #nested(body: Region, place: Place, lead?: Place["lead"]): number {
    this.#settle(place);
    this.#body(body, { ...place, lead, listDepth: place.listDepth + (lead?.kind === "item" ? 1 : 0) });
    return body.lines.length;
  }

  #addText(run: Run, place: Place): void {
    const { lead, list } = place;
    place.lead = undefined;
    if (!lead) list.addParagraph(run);
    else
      list.add(
        lead.kind,
        lead.label ? joinRuns([lead.label, run], " ") : run,
        lead.kind === "item" ? place.listDepth : 0,
      );
  }

  /** A label that no paragraph follows stands alone. */
  #settle(place: Place): void {
    if (place.lead) this.#addText({ line: 0, text: "" }, place);
  }

  /** Reads anything but a paragraph, and gives the index of the line after it. */
  #construct(region: Region, at: number, place: Place): number | undefined {
    const text = region.lines[at] ?? "";
    const next = region.lines[at + 1] ?? "";
    const line = region.line + at;
    if (text.startsWith(" ")) return at + this.#nested(indentedFrom(region, at), place);
    if (/^(?:\.\.|__)(?: |$)/.test(text)) return at + this.#explicitMarkup(region, at, place);

    const table = drawnTableAt(region, at);
    if (table) return this.#drawnTable(table, place);
    const afterTitle = this.#title(region, at, place);
    if (afterTitle) return afterTitle;

    const isEnumerated = !next || next.startsWith(" ") || ENUMERATOR.test(next);
    const marker = (BULLET.exec(text) ?? (isEnumerated ? ENUMERATOR.exec(text) : null))?.[0];
    if (marker) return at + this.#nested(bodyAfter(region, at, marker.length, marker.length), place, { kind: "item" });

    const field = FIELD.exec(text);
    if (field) {
      const body = bodyAfter(region, at, field[0].length);
      const label = this.#inline({ line, text: `${capitalise(field[1] ?? "")}:` });
      return at + (body.lines.some(Boolean) ? this.#nested(body, place, { kind: "field", label }) : body.lines.length);
    }
    if (/^(?:>>>|\|)(?: |$)/.test(text)) {
      const end = nextEmpty(region.lines, at);
      const run = runOf(sliceRegion(region, at, end));
      if (text.startsWith("|"))
        this.#addText(this.#inline({ line, text: run.text.replace(/^\|(?= |$)/gm, "") }), place);
      else this.#addCode(run, place);
      return end;
    }
    if (next.startsWith(" ") && !text.endsWith("::")) {
      const label = this.#inline({ line, text: /[.:,;?!]/.test(text.slice(-1)) ? text : `${text}:` });
      return at + 1 + this.#nested(indentedFrom(region, at + 1), place, { kind: "item", label });
    }
    return undefined;
  }

  #addCode(run: Run, place: Place): void {
    this.#settle(place);
    place.list.addCode(run);
  }

  /** Reads a section title or a transition. */
  #title({ line, lines }: Region, at: number, place: Place): number | undefined {
    const [first = "", second = "", third = ""] = lines.slice(at, at + 3);
    const hasOverline = isAdornment(first) && second !== "" && isAdornment(third) && third[0] === first[0];
    const [title, underline] = hasOverline ? [second, third] : [first, second];
    if (!hasOverline && isAdornment(first) && first.length >= 4) return at + 1;
    if (!isAdornment(underline) || underline.length < Math.min(title.trim().length, 4)) return undefined;

    const style = underline.slice(0, 1).repeat(hasOverline ? 2 : 1);
    if (!this.#adornments.includes(style)) this.#adornments.push(style);
    const run = this.#inline({ line: line + at + (hasOverline ? 1 : 0), text: title });
    this.#settle(place);
    place.list.add("heading", run, this.#adornments.indexOf(style) + 1);
    return at + (hasOverline ? 3 : 2);
  }

  #paragraph(region: Region, at: number, place: Place): number {
    const { lines } = region;
    let end = at + 1;
    while (lines[end] && !(lines[end]?.startsWith(" ") && lines[end - 1]?.endsWith("::"))) end++;
    const { line, text } = runOf(sliceRegion(region, at, end));
    if (!text.endsWith("::")) {
      this.#addText(this.#inline({ line, text }), place);
      return end;
    }
    this.#addText(this.#inline({ line, text: text.slice(0, /\S/.test(text.slice(-3, -2)) ? -1 : -2) }), place);
    const start = nextFilled(lines, end);
    const isQuoted = /^[>$%#]/.test(lines[start] ?? "") && !ENUMERATOR.test(lines[start] ?? "");
    const code = isQuoted ? sliceRegion(region, start, nextEmpty(lines, start)) : indentedFrom(region, start);
    this.#addCode(runOf(code), place);
    return start + code.lines.length;
  }

  /** Reads a directive or a footnote, skips a comment or a target, and gives the number of lines it took. */
  #explicitMarkup(region: Region, at: number, place: Place): number {
    const text = region.lines[at] ?? "";
    if (text === ".." && !region.lines[at + 1]) return 1;
    const footnote = FOOTNOTE.exec(text);
    const directive = DIRECTIVE.exec(text);
    const body = bodyAfter(region, at, (footnote ?? directive)?.[0].length ?? 0);
    if (footnote) {
      const label = { line: body.line, text: /^[\d#*]/.test(footnote[1] ?? "") ? "" : `[${footnote[1]}]` };
      this.#nested(body, place, { kind: "paragraph", label });
    } else if (directive?.[1] && !directive[1].startsWith("_")) {
      this.#settle(place);
      addDirective(
        {
          list: place.list,
          inline: (run) => this.#inline(run),
          body: (content, label) => this.#nested(content, place, label && { kind: "paragraph", label }),
          cell: (content) => this.#cell(content, place),
          declare: (name, value) => this.#declared.push({ name, values: [value] }),
        },
        directive[1].toLowerCase(),
        body,
      );
    }
    return body.lines.length;
  }

  #cell(content: Region, { nesting }: Place): Run {
    const list = new CellList();
    this.#body(content, { list, nesting, listDepth: 0 });
    return list.content(content.line);
  }

  #drawnTable({ rows, end }: DrawnTable, place: Place): number {
    this.#settle(place);
    const readable = rows.map(({ lines, cells, isHeader }) => ({
      lines,
      isHeader,
      cells: cells.map(({ lines: parts, columnSpan }) => {
        const content = { line: lines[0], lines: parts.map((part) => part.trim()) };
        // A lone dash or star is a value here, and not an empty list.
        const isSymbol = !/[\p{L}\p{N}]/u.test(content.lines.join(""));
        const { text } = isSymbol ? this.#inline(runOf(content)) : this.#cell(content, place);
        return { line: lines[0], text: tidy(text), columnSpan };
      }),
    }));
    addTable(place.list, readable);
    return end;
  }
}

function isAdornment(text: string): boolean {
  return /^[!-/:-@[-`{-~]/.test(text) && text !== "::" && text === text.charAt(0).repeat(text.length);
}

/** The text of a `unicode` directive, such as "U+2122 .. trade mark". */
function characters(codes: string): string {
  return (codes.split(" .. ")[0] ?? "").replace(/(?:U\+|0x|\\[xu])([\da-f]{2,5})\b ?/gi, (_, hex: string) =>
    String.fromCodePoint(Number.parseInt(hex, 16)),
  );
}
