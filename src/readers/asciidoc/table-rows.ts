import { csvRows } from "../csv-rows.ts";
import { countBreaks, type Run } from "../lines.ts";
import type { Cell, Row } from "../table.ts";

/** A cell's opening bar, with the span, alignment and style that may stand before it. */
const CELL_START = /(?:(?<=^|\s)(?:(\d{1,3})?(?:\.(\d{1,3}))?\+|\d{1,3}\*)?[<^>]?(?:\.[<^>])?[adehlms]?)?(?<!\\)\|/g;

/** The rows between a table's delimiters. `attributes` is the bracketed line above it. */
export function tableRows(content: Run, delimiter: string, attributes: string): Row[] {
  const isCsv = delimiter.startsWith(",") || /\bformat="?csv/.test(attributes);
  const rows = isCsv ? csvRows(content) : groupCells(splitCells(content), columnCount(attributes));
  const firstLineStandsAlone = /^[^\n]+\n\n/.test(content.text) && rows[0]?.every((cell) => cell.line === content.line);
  const hasHeader =
    /\bheader\b/.test(attributes) || (!attributes.includes("noheader") && firstLineStandsAlone === true);
  return rows.map((cells, index) => ({ cells, isHeader: hasHeader && index === 0 }));
}

function splitCells({ text, line }: Run): Cell[] {
  const cells: Cell[] = [];
  let open: Cell = { line, text: "" };
  let from = 0;
  const close = (end: number): void => {
    open.text = text.slice(from, end);
    if (from > 0 || open.text.trim()) cells.push(open);
  };
  for (const { 0: start, 1: columns, 2: rows, index } of text.matchAll(CELL_START)) {
    // A lone letter between two bars is a value, and not the next cell's style.
    const isValue = /^[a-z]\|$/.test(start) && from > 0 && /^ *$/.test(text.slice(from, index));
    close(isValue ? index + 1 : index);
    open = {
      line: open.line + countBreaks(open.text),
      text: "",
      columnSpan: Number(columns ?? 1),
      rowSpan: Number(rows ?? 1),
    };
    from = index + start.length;
  }
  close(text.length);
  return cells;
}

/** `cols="1,2a"`, `cols="3*"` or `cols=3`. */
function columnCount(attributes: string): number | undefined {
  const match = /\bcols=(?:"([^"]*)"|([^,\]]*))/.exec(attributes);
  const columns = match?.[1] ?? match?.[2];
  if (!columns) return undefined;
  if (/^\d+$/.test(columns)) return Number(columns);
  return columns.split(/[,;]/).reduce((sum, column) => sum + Number(/^ *(\d+)\*/.exec(column)?.[1] ?? 1), 0);
}

/** Cells fill rows in turn, whatever lines they are on. Without a stated count, the first line sets it. */
function groupCells(cells: Cell[], stated: number | undefined): Cell[][] {
  const width = (cell: Cell): number => cell.columnSpan ?? 1;
  const columns = stated ?? cells.reduce((sum, cell) => sum + (cell.line === cells[0]?.line ? width(cell) : 0), 0);
  const rows: Cell[][] = [];
  /** For each row, the columns that its own cells and those from above have filled. */
  const filled: number[] = [];
  for (const cell of cells) {
    if (rows.length === 0 || (filled[rows.length - 1] ?? 0) >= columns) rows.push([]);
    rows.at(-1)?.push(cell);
    const first = rows.length - 1;
    for (let row = first; row < first + (cell.rowSpan || 1); row++) filled[row] = (filled[row] ?? 0) + width(cell);
  }
  return rows;
}
