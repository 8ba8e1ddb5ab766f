import Papa from "papaparse";
import type { Outline } from "../../text/outline.ts";
import { BlockList } from "../block-list.ts";
import { concealCells } from "../guarded-list.ts";
import { countBreaks } from "../lines.ts";
import { addGrid, type GridRow } from "./grid.ts";

/** On a tie the earlier wins: a comma is the likeliest to stand inside a value. */
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE = { chars: 65_536, rows: 50 };
/** Excel's way of naming the delimiter. */
const DECLARED = /^"?sep=(.)"?[ \t]*\n/i;
const NO_QUOTES = "\0";

export function readCsv(text: string): Outline {
  const list = new BlockList();
  const unclosedAt = addCsv(list, text);
  const warning = `the quotation mark on line ${unclosedAt} is never closed, so quotes were read as text; close it`;
  return { keywords: [], outdated: false, blocks: list.blocks, ...(unclosedAt && { warnings: [warning] }) };
}

export function concealCsv(text: string): string {
  return concealCells(text, (list) => addCsv(list, text));
}

/** Returns the line of a quotation mark that would have swallowed the rest of the file. */
function addCsv(list: BlockList, text: string): number | undefined {
  const declared = DECLARED.exec(text);
  const body = declared ? `\n${text.slice(declared[0].length)}` : text;
  const delimiter = declared?.[1] ?? guessDelimiter(body.slice(0, SAMPLE.chars));
  const quoted = parseRows(body, delimiter, '"');
  const { rows } = quoted.unclosedAt ? parseRows(body, delimiter, NO_QUOTES) : quoted;
  addGrid(list, rows, ({ number }) => `row ${declared ? number - 1 : number}`);
  return quoted.unclosedAt;
}

function parseRows(text: string, delimiter: string, quoteChar: string): { rows: GridRow[]; unclosedAt?: number } {
  const rows: GridRow[] = [];
  let unclosedAt: number | undefined;
  let number = 0;
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    quoteChar,
    newline: "\n",
    step({ data: cells, errors }) {
      number++;
      if (errors.some(({ code }) => code === "MissingQuotes")) unclosedAt ??= line;
      if (cells.some((cell) => cell.trim())) rows.push({ number, line, cells: cells.map(withoutTextGuard) });
      line += cells.reduce((lines, cell) => lines + countBreaks(cell), 1);
    },
  });
  return { rows, unclosedAt };
}

/** Exports write ="007" to keep a spreadsheet from reading a code as a number. */
function withoutTextGuard(cell: string): string {
  return cell.startsWith('="') && cell.endsWith('"') ? cell.slice(2, -1) : cell;
}

/** The delimiter that gives the most rows the same number of cells. Papa's own guess trips on titles and decimal commas. */
function guessDelimiter(sample: string): string {
  let best = { delimiter: ",", agreement: 0 };
  for (const delimiter of DELIMITERS.filter((candidate) => sample.includes(candidate))) {
    const rows = parseRows(sample, delimiter, '"').rows.slice(0, SAMPLE.rows);
    const byWidth = new Map<number, number>();
    for (const { cells } of rows) if (cells.length > 1) byWidth.set(cells.length, (byWidth.get(cells.length) ?? 0) + 1);
    const agreement = Math.max(0, ...byWidth.values());
    if (agreement > best.agreement) best = { delimiter, agreement };
  }
  return best.delimiter;
}
