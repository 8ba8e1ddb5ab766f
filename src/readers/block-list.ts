import type { Block, LineRange } from "../text/outline.ts";
import { countBreaks, indentOf, joinRuns, type Run, trimRun } from "./lines.ts";

/** A block that knows where its source lines fall in its text, so that its parts can be cited exactly. */
export interface TracedBlock extends Block {
  /** The offset in `text` of each line after the first. Left out of blocks too small to be cut. */
  lineStarts?: number[];
}

const TRACED_CHARS = 150;
const TRACED_LINES = 20;
const UNTIDY = /[^\S \n]| {2}|[\u00AD\u200B\u2060]/;
const LABELLED = /^\s*\p{Lu}[\p{L}-]{0,24}(?: [\p{L}-]{1,16}){0,2}: +\S/u;

/** Text on one line, with single spaces and without invisible characters. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00AD\u200B\u2060]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Collects a document's blocks. A block's lines are those on which its text has words; empty ones are left out. */
export class BlockList {
  readonly blocks: TracedBlock[] = [];

  add(kind: Exclude<Block["kind"], "code">, run: Run, depth = 0): void {
    const lineStarts: number[] = [];
    let text = "";
    let first = 0;
    let last = 0;
    let line = run.line;
    for (const written of run.text.split("\n")) {
      const words = UNTIDY.test(written) ? tidy(written) : written.trim();
      if (words && text) {
        for (; last < line; last++) lineStarts.push(text.length + 1);
        text += ` ${words}`;
      } else if (words) {
        text = words;
        first = last = line;
      }
      line++;
    }
    if (!text) return;
    const block: TracedBlock = { kind, lines: [first, last], text, depth };
    if (last > first && (text.length > TRACED_CHARS || last - first > TRACED_LINES)) block.lineStarts = lineStarts;
    this.blocks.push(block);
  }

  /** What is shown of a table cell that stands under or beside this name. */
  cellText(_name: string, cell: Run): string {
    return cell.text;
  }

  /** Adds a text whose words cannot be traced to single lines, such as a row of cells that stand side by side. */
  addSpanning(kind: Exclude<Block["kind"], "code">, text: string, lines: LineRange): void {
    const words = tidy(text);
    if (words) this.blocks.push({ kind, lines, text: words, depth: 0 });
  }

  /** A paragraph whose every line reads "Label: value" is a run of fields, which would blur if joined. */
  addParagraph(run: Run): void {
    const lines = LABELLED.test(run.text) ? run.text.trimEnd().split("\n") : [];
    if (lines.length > 1 && lines.every((line) => LABELLED.test(line))) {
      for (const [index, text] of lines.entries()) this.add("field", { line: run.line + index, text });
    } else {
      this.add("paragraph", run);
    }
  }

  addCode(run: Run): void {
    const lines = run.text.trimEnd().split("\n");
    const skipped = lines.findIndex((line) => line.trim() !== "");
    if (skipped < 0) return;
    const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least), Infinity);
    const text = lines
      .slice(skipped)
      .map((line) => line.slice(margin))
      .join("\n");
    const first = run.line + skipped;
    this.blocks.push({ kind: "code", lines: [first, first + countBreaks(text)], text, depth: 0 });
  }
}

/** Collects the blocks inside a table cell into one text. */
export class CellList extends BlockList {
  readonly #runs: Run[] = [];

  override add(kind: Block["kind"], run: Run): void {
    const previous = this.#runs.at(-1);
    if (!run.text.trim()) return;
    if (previous && kind === "item" && !/[.,;:!?]/.test(previous.text.slice(-1))) previous.text += ",";
    this.#runs.push(trimRun(run));
  }

  override addSpanning(kind: Block["kind"], text: string, [line]: LineRange): void {
    this.add(kind, { line, text: tidy(text) });
  }

  override addCode(run: Run): void {
    this.add("code", run);
  }

  /** `line` stands in when the cell is empty. */
  content(line: number): Run {
    return this.#runs.length > 0 ? joinRuns(this.#runs, " ") : { line, text: "" };
  }
}
