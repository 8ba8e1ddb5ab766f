import type { BlockList } from "../block-list.ts";
import { joinRuns, type Run } from "../lines.ts";
import { addTable, type Cell, type Row } from "../table.ts";
import { BLOCK_ELEMENTS, STRUCK_ELEMENTS } from "./elements.ts";

export type Attributes = Partial<Record<string, string>>;

/**
 * Turns a stream of HTML elements and text into blocks. Markdown feeds it too, so the two may nest freely.
 * It counts depths instead of building a tree: unclosed and misnested tags cost nothing and lose no text.
 */
export class Flow {
  readonly #list: BlockList;
  readonly #addRows: typeof addTable;
  #runs: Run[] = [];
  #headingLevel = 0;
  #listDepth = 0;
  #startsItem = false;
  #isPreformatted = false;
  #mailLink: { address: string; firstRun: number } | undefined;
  #strike: { blocks: number; runs: Run[]; firstRun: number } | undefined;
  #tableDepth = 0;
  #rows: Row[] = [];
  #isInTableHead = false;
  #cell: Omit<Cell, "text"> | undefined;

  constructor(list: BlockList, addRows = addTable) {
    this.#list = list;
    this.#addRows = addRows;
  }

  /** Whether text would now make a plain paragraph, outside any list or table. */
  get isAtTopLevel(): boolean {
    return this.#listDepth === 0 && this.#tableDepth === 0;
  }

  text(text: string, line: number): void {
    this.#runs.push({ line, text });
  }

  code(run: Run): void {
    if (this.#cell) {
      this.text(run.text.trimEnd(), run.line);
    } else {
      this.#flush();
      this.#endRows();
      this.#list.addCode(run);
    }
  }

  open(name: string, line: number, attributes: Attributes = {}): void {
    if (name === "br") this.text(" ", line);
    else if (name === "img") this.text(attributes.alt ? ` ${attributes.alt.replaceAll("\n", " ")} ` : "", line);
    else if (name === "a") this.#openLink(attributes.href ?? "");
    else if (STRUCK_ELEMENTS.has(name)) this.#openStrike();
    else if (name === "table" && this.#cell) this.#tableDepth++;
    else if (this.#tableDepth <= 1 && /^t(?:able|head|body|foot|[rdh])$/.test(name)) {
      this.#openTablePart(name, line, attributes);
    } else if (BLOCK_ELEMENTS.has(name)) this.#openBlock(name);
  }

  close(name: string, line: number): void {
    if (name === "a") this.#closeLink(line);
    else if (STRUCK_ELEMENTS.has(name)) this.#closeStrike();
    else if (name === "table" && this.#tableDepth > 1) this.#tableDepth--;
    else if (name === "table") this.end();
    else if (this.#tableDepth === 1 && /^t[rdh]$/.test(name)) this.#flush();
    else if (BLOCK_ELEMENTS.has(name)) this.#closeBlock(name);
  }

  /** Closes the open block and table, if any. */
  end(): void {
    this.#flush();
    this.#endRows();
    this.#tableDepth = 0;
    this.#isInTableHead = false;
  }

  #openBlock(name: string): void {
    if (this.#cell) {
      this.#separateInCell(name === "li" || name === "tr");
      return;
    }
    const isInHeading = this.#headingLevel > 0 && this.#runs.length === 0;
    this.#flush();
    if (/^h\d$/.test(name)) this.#headingLevel = Number(name[1]);
    else if (!isInHeading) this.#headingLevel = 0;
    if (name === "ul" || name === "ol") this.#listDepth++;
    if (name === "li") this.#startsItem = true;
    if (name === "pre") this.#isPreformatted = true;
  }

  #closeBlock(name: string): void {
    if (this.#cell) {
      this.#separateInCell(false);
      return;
    }
    this.#flush();
    this.#headingLevel = 0;
    if (name === "ul" || name === "ol") this.#listDepth = Math.max(0, this.#listDepth - 1);
    if (name === "li") this.#startsItem = false;
    if (name === "pre") this.#isPreformatted = false;
  }

  /** A cell is one text, so its blocks are set apart by a space, and its list items by a comma. */
  #separateInCell(startsItem: boolean): void {
    while (this.#runs.at(-1)?.text.trim() === "") this.#runs.pop();
    const last = this.#runs.at(-1);
    if (!last) return;
    const text = last.text.trimEnd();
    last.text = startsItem && !/[.,;:!?]/.test(text.slice(-1)) ? `${text}, ` : `${text} `;
  }

  #openTablePart(name: string, line: number, attributes: Attributes): void {
    if (name === "table") this.end();
    else this.#flush();
    this.#tableDepth = 1;
    if (name === "tr") this.#rows.push({ cells: [], isHeader: true });
    else if (name !== "td" && name !== "th") this.#isInTableHead = name === "thead";
    else {
      const row = this.#rows.pop() ?? { cells: [], isHeader: true };
      const isCorner = row.cells.length === 0 && this.#rows.length === 0;
      if (name === "td" && !this.#isInTableHead && !isCorner) row.isHeader = false;
      this.#rows.push(row);
      this.#cell = { line, columnSpan: Number(attributes.colspan), rowSpan: Number(attributes.rowspan) };
    }
  }

  #endRows(): void {
    if (this.#rows.length > 0) this.#addRows(this.#list, this.#rows);
    this.#rows = [];
  }

  #openLink(href: string): void {
    const address = /^mailto:([^?\s]+@[^?\s]+)/i.exec(href.slice(0, 300))?.[1];
    this.#mailLink = address ? { address, firstRun: this.#runs.length } : undefined;
  }

  #closeLink(line: number): void {
    if (!this.#mailLink) return;
    const { address, firstRun } = this.#mailLink;
    this.#mailLink = undefined;
    const label = joinRuns(this.#runs.slice(firstRun)).text;
    if (!label.toLowerCase().includes(address.toLowerCase())) this.text(` (${address})`, line);
  }

  #openStrike(): void {
    this.#strike = { blocks: this.#list.blocks.length, runs: this.#runs, firstRun: this.#runs.length };
  }

  /** Struck text is withdrawn only here, so that a tag left open loses nothing. */
  #closeStrike(): void {
    if (!this.#strike) return;
    const { blocks, runs, firstRun } = this.#strike;
    this.#strike = undefined;
    if (runs === this.#runs) runs.length = Math.min(firstRun, runs.length);
    else if (!this.#cell && runs.slice(0, firstRun).every((run) => !run.text.trim())) {
      this.#runs = [];
      this.#list.blocks.length = blocks;
    }
  }

  #flush(): void {
    const run = joinRuns(this.#runs);
    this.#runs = [];
    if (this.#cell) {
      this.#rows.at(-1)?.cells.push({ ...this.#cell, ...run });
      this.#cell = undefined;
      return;
    }
    if (!/[^\s\u2060]/.test(run.text)) return;
    this.#endRows();
    if (this.#isPreformatted) this.#list.addCode(run);
    else if (this.#headingLevel > 0) this.#list.add("heading", run, this.#headingLevel);
    else if (this.#startsItem) this.#list.add("item", run, Math.max(1, this.#listDepth));
    else this.#list.addParagraph(run);
    this.#startsItem = false;
  }
}
