import { isAmbiguousDate, parseDate } from "../../text/dates.ts";
import { type BlockList, tidy } from "../block-list.ts";
import { isSecretUnder } from "../guarded-list.ts";
import { countBreaks, joinRuns, type Run, trimRun } from "../lines.ts";

/** A row of a sheet that has something in it. */
export interface GridRow {
  /** As the spreadsheet counts it, so that a gap shows an empty row. */
  number: number;
  /** Where it starts in the source. */
  line: number;
  cells: string[];
  /** By column, the text of merged cells that reach down into it. */
  merged?: Map<number, string>;
}

const ROWS_SAMPLED = 30;
const MAX_NAME_CHARS = 200;
const NUMBER = /^[-+−(]?\p{Sc}?\s?\d[\d.,'’\s]*(?:e[-+]?\d+)?\s?[%\p{Sc}]?\)?$/iu;
const YEAR = /^(?:19|20)\d\d$/;

/** Adds a sheet's rows, each cell under its column's name. Titles and notes around a table become paragraphs. */
export function addGrid(list: BlockList, rows: GridRow[], locate: (row: GridRow) => string): void {
  let header = findHeader(rows);
  let names: string[] = [];
  for (const [index, row] of rows.entries()) {
    if (index > header && startsNewTable(rows, index, names)) header = index;
    const isSubheader = header >= 0 && index === header + 1 && completesHeader(row, names);
    if (index === header) names = row.cells.map(asName);
    else if (isSubheader) names = stackNames(names, row.cells.map(asName));

    // The rows repeat their columns' names, so the header is shown only for a column that would go unnamed.
    const below = rows[index + 1]?.cells;
    const isRepeated = index === header && names.every((name, column) => !name || below?.[column]?.trim());
    if (isRepeated && below && names.length > 1) continue;

    const holdsData = index > header && !isSubheader;
    const cells = cellRuns(holdsData ? withMerged(row) : row).map(({ column, ...cell }, at, all) => {
      const name = holdsData ? names[column] : undefined;
      const label = all.length === 2 && at === 1 && index !== header ? all[0]?.text : undefined;
      const value = label ? { line: cell.line, text: list.cellText(label, cell) } : cell;
      return name ? { line: cell.line, text: `${name}: ${list.cellText(name, value)}` } : value;
    });
    const before = list.blocks.length;
    list.add(holdsData ? "row" : "paragraph", joinRuns(cells, cells[0]?.text.endsWith(":") ? " " : "; "));
    const block = list.blocks[before];
    if (!block) continue;
    block.locator = locate(row);
    // Apart from the notes above, so that a result is located at its rows.
    if (holdsData && list.blocks[before - 1]?.kind === "paragraph") block.startsPassage = true;
  }
}

/** Whether cells could be the names of columns. Years and a run of dates can; amounts cannot. */
export function readsAsHeader(cells: string[]): boolean {
  const filled = cells.map((cell) => cell.trim()).filter(Boolean);
  const [label = "", value = ""] = filled;
  const isLabelledSecret = value.startsWith("[redacted") || (/\d/.test(value) && isSecretUnder(label, value));
  if (filled.length === 2 && isLabelledSecret) return false;
  const dates = filled.filter(isDate).length;
  const isName = (cell: string): boolean =>
    cell.length <= MAX_NAME_CHARS && (isDate(cell) ? dates > 1 : !NUMBER.test(cell) || YEAR.test(cell));
  return filled.length > 0 && filled.every(isName);
}

function isDate(cell: string): boolean {
  return /\d{4}/.test(cell) && (parseDate(cell) !== undefined || isAmbiguousDate(cell));
}

function filledCount({ cells }: GridRow): number {
  return cells.reduce((count, cell) => count + (cell.trim() ? 1 : 0), 0);
}

/** The first row about as wide as the table, if it reads as names; -1 for a table without a header. */
function findHeader(rows: GridRow[]): number {
  const sample = rows.slice(0, ROWS_SAMPLED);
  const width = Math.max(0, ...sample.map(filledCount));
  const found = sample.findIndex((row, at) => {
    const filled = filledCount(row);
    if (filled === width) return true;
    const next = sample[at + 1];
    const hasGaps = row.cells.some((cell, column) => column > 0 && !cell.trim() && next?.cells[column]?.trim());
    const isNote =
      (filled === 2 || hasGaps) &&
      next &&
      filledCount(next) > filled &&
      readsAsHeader(next.cells) &&
      next.cells[0]?.trim();
    return filled > 1 && filled * 2 >= width && !isNote && readsAsHeader(row.cells);
  });
  const row = sample[found];
  return row && sample.length > 1 && readsAsHeader(row.cells) ? found : -1;
}

/** After an empty row or a title, words where the rows above and below have numbers name a new table's columns. */
function startsNewTable(rows: GridRow[], index: number, names: string[]): boolean {
  const [above, row, below] = [rows[index - 1], rows[index], rows[index + 1]];
  if (!above || !row || !below) return false;
  const isSetApart = row.number > above.number + 1 || filledCount(above) === 1;
  if (!isSetApart || filledCount(row) < 2 || !readsAsHeader(row.cells)) return false;
  if (row.cells.every((cell, column) => asName(cell) === (names[column] ?? ""))) return true;
  const numeric = below.cells.flatMap((cell, column) => (NUMBER.test(cell.trim()) ? [column] : []));
  const isWord = (cell = ""): boolean =>
    /\p{L}{3}/u.test(cell) && !/^(?:none|null|unknown|tb[acd]|pending)$/i.test(cell);
  return numeric.length > 0 && numeric.every((column) => isWord(row.cells[column]));
}

/** A second header row leaves the first column empty and names a column that the first row does not. */
function completesHeader({ cells }: GridRow, names: string[]): boolean {
  const first = names.findIndex(Boolean);
  const fillsGap = cells.some((cell, column) => column > first && cell.trim() && !names[column]);
  return fillsGap && !cells[first]?.trim() && readsAsHeader(cells);
}

function stackNames(upper: string[], lower: string[]): string[] {
  let group = "";
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    group = upper[column] || (lower[column] ? group : "");
    return tidy(`${group} ${lower[column] ?? ""}`);
  });
}

function asName(cell: string): string {
  return tidy(cell).replace(/:$/, "");
}

function withMerged(row: GridRow): GridRow {
  if (!row.merged) return row;
  const cells = [...row.cells];
  for (const [column, text] of row.merged) cells[column] ||= text;
  return { ...row, cells: Array.from(cells, (cell = "") => cell) };
}

function cellRuns({ cells, line }: GridRow): (Run & { column: number })[] {
  const runs: (Run & { column: number })[] = [];
  for (const [column, text] of cells.entries()) {
    if (text.trim()) runs.push({ ...trimRun({ line, text }), column });
    line += countBreaks(text);
  }
  return runs;
}
