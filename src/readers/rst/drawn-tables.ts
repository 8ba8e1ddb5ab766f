import type { LineRange } from "../../text/outline.ts";
import type { Region } from "./region.ts";

/** A row whose cells stand side by side, so that they all share its lines. */
interface DrawnRow {
  lines: LineRange;
  cells: { lines: string[]; columnSpan: number }[];
  isHeader: boolean;
}

export interface DrawnTable {
  rows: DrawnRow[];
  /** The index of the first line after it. */
  end: number;
}

const GRID_BORDER = /^\+[-=][-=+]*\+$/;
const SIMPLE_BORDER = /^=+ +=[= ]*$/;
const MAX_COLUMNS = 100;
/** A taller row goes on as another, because its parts cannot be cited on their own. */
const MAX_ROW_LINES = 60;
const WIDE = /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF01-\uFF60]/g;

/** The grid table or simple table that starts at a line, if any. */
export function drawnTableAt(region: Region, at: number): DrawnTable | undefined {
  const border = region.lines[at] ?? "";
  if (GRID_BORDER.test(border)) return gridTable(region, at);
  return SIMPLE_BORDER.test(border) ? simpleTable(region, at) : undefined;
}

/** East Asian characters fill two columns, so each gets a filler that blocks drop later. */
function byColumn(line: string): string {
  return line.replace(WIDE, "$&\u2060");
}

function gridTable({ line, lines }: Region, start: number): DrawnTable {
  const rows: DrawnRow[] = [];
  const corners = new Set<number>();
  let edges: number[] = [];
  let row: DrawnRow | undefined;
  let at = start;
  for (; /^[+|]/.test(lines[at] ?? ""); at++) {
    let text = byColumn(lines[at] ?? "");
    if (GRID_BORDER.test(text) || /\+[-=]{2,200}\+/.test(text)) {
      for (const { index } of text.matchAll(/\+/g)) if (index > 0 && corners.size < MAX_COLUMNS) corners.add(index);
      edges = [...corners].sort((a, b) => a - b);
      if (text.startsWith("+=") && !rows[0]?.isHeader) for (const above of rows) above.isHeader = true;
      row = undefined;
      // A border that stops at a cell of several rows shares its line with that cell's text.
      text = text.replace(/\+[-=][-=+]*/g, (border) => border.replace(/[-=]/g, " ").replaceAll("+", "|"));
      if (!/[^| ]/.test(text)) continue;
    }
    if (!row || line + at - row.lines[0] >= MAX_ROW_LINES) {
      row = { lines: [line + at, line + at], cells: [], isHeader: false };
      rows.push(row);
    }
    row.lines[1] = line + at;
    for (const [index, { text: part, columnSpan }] of gridCells(text, edges).entries()) {
      row.cells[index] ??= { lines: [], columnSpan };
      row.cells[index].lines.push(part);
    }
  }
  return { rows, end: at };
}

function gridCells(text: string, edges: number[]): { text: string; columnSpan: number }[] {
  // A line that does not end at the last corner has lost its alignment, and only its bars can be trusted.
  if (text.length - 1 !== edges.at(-1)) {
    return text
      .replace(/^\||\|$/g, "")
      .split("|")
      .map((part) => ({ text: part, columnSpan: 1 }));
  }
  const cells = [];
  let from = 1;
  let columnSpan = 1;
  for (const edge of edges) {
    if (text[edge] === "|" || edge === text.length - 1) {
      cells.push({ text: text.slice(from, text[edge] === "|" ? edge : undefined), columnSpan });
      from = edge + 1;
      columnSpan = 1;
    } else columnSpan++;
  }
  return cells;
}

function simpleTable({ line, lines }: Region, start: number): DrawnTable {
  const columns = [...(lines[start] ?? "").matchAll(/=+/g)].slice(0, MAX_COLUMNS).map((match) => match.index);
  const rows: DrawnRow[] = [];
  let at = start + 1;
  for (; at < lines.length; at++) {
    const text = byColumn(lines[at] ?? "");
    // Text that ignores the columns after an empty line shows that the closing border was forgotten.
    if (!lines[at - 1] && text[0] !== "=" && text.charAt((columns[1] ?? 0) - 1).trim()) break;
    if (/^=[= ]*$/.test(text)) {
      if (!lines[at + 1] || rows[0]?.isHeader) return { rows, end: at + 1 };
      for (const above of rows) above.isHeader = true;
    } else if (/[^- ]/.test(text)) {
      const parts = simpleCells(text, columns);
      let row = rows.at(-1);
      if (!row || row.isHeader || parts[0]?.trim() || line + at - row.lines[0] >= MAX_ROW_LINES) {
        row = {
          lines: [line + at, line + at],
          cells: columns.map(() => ({ lines: [], columnSpan: 1 })),
          isHeader: false,
        };
        rows.push(row);
      }
      row.lines[1] = line + at;
      for (const [index, part] of parts.entries()) row.cells[index]?.lines.push(part);
    }
  }
  return { rows, end: at };
}

/** Cuts at the column starts, or after the word that runs over one. */
function simpleCells(text: string, columns: number[]): string[] {
  let from = 0;
  return columns.map((_, index) => {
    let to = Math.max(from, columns[index + 1] ?? text.length);
    while (to < text.length && text[to - 1] !== " ") to++;
    const part = text.slice(from, to);
    from = to;
    return part;
  });
}
