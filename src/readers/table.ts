import type { LineRange } from "../text/outline.ts";
import { type BlockList, tidy } from "./block-list.ts";
import { countBreaks, joinRuns, type Run, trimRun } from "./lines.ts";

export interface Cell extends Run {
  columnSpan?: number;
  rowSpan?: number;
}

export interface Row {
  cells: Cell[];
  isHeader: boolean;
  /** Set when the cells stand side by side over these lines, instead of following one another. */
  lines?: LineRange;
}

interface PlacedCell extends Run {
  column: number;
  width: number;
}

const MAX_SPAN = 50;
/** A name is repeated in every row, so a header that holds prose is read as a row instead. */
const MAX_NAME_CHARS = 200;
const KEY_HEADER = /^(?:|key|field|property|attribute|item|name|metadata)$/i;
const VALUE_HEADER = /^(?:|value|details?)$/i;
const DOCUMENT_LABEL = /^(?:status|date|created|updated|authors?|owners?|deciders|title|version):?$/i;

/** Adds one block a row, in which each cell carries its column's name. */
export function addTable(list: BlockList, rows: Row[]): void {
  const placed = placeCells(rows);
  const hasTwoColumns = placed.every((cells) => cells.every((cell) => cell.column < 2));
  const startsWithField =
    hasTwoColumns && placed.filter((cells) => DOCUMENT_LABEL.test(cells[0]?.text ?? "")).length > 1;
  const lastBodyRow = rows.findLastIndex((row) => !row.isHeader);
  let names: string[] = [];

  for (const [index, cells] of placed.entries()) {
    const namesColumns =
      rows[index]?.isHeader &&
      index < lastBodyRow &&
      (cells.length > 1 || cells[0]?.width === 1) &&
      cells.every((cell) => cell.text.length <= MAX_NAME_CHARS) &&
      !(startsWithField && DOCUMENT_LABEL.test(cells[0]?.text ?? ""));
    if (namesColumns) {
      names = columnNames(cells, rows[index - 1]?.isHeader ? names : []);
      if (hasTwoColumns && KEY_HEADER.test(names[0] ?? "") && VALUE_HEADER.test(names[1] ?? "")) names = [];
    } else if (hasTwoColumns && names.length === 0) {
      const keyed = cells.map((cell, at) => ({
        ...cell,
        text: at < cells.length - 1 ? asLabel(cell.text) : list.cellText(cells[at - 1]?.text ?? "", cell),
      }));
      addRow(list, joinRuns(keyed, ": "), rows[index]?.lines);
    } else {
      const named = cells.map(({ line, text: written, column, width }, at) => {
        const label = cells.length === 2 && at === 1 ? cells[0]?.text : undefined;
        const text = label ? list.cellText(label, { line, text: written }) : written;
        const name = cells.length === 1 && width > 1 ? "" : names[column];
        return { line, text: name ? `${name}: ${list.cellText(name, { line, text })}` : text };
      });
      addRow(list, joinRuns(named, "; "), rows[index]?.lines);
    }
  }
}

function addRow(list: BlockList, run: Run, lines: LineRange | undefined): void {
  if (lines) list.addSpanning("row", run.text, lines);
  else list.add("row", run);
}

function asLabel(text: string): string {
  return text.endsWith(":") ? text.slice(0, -1) : text;
}

/** Stacked header rows combine: "2024" above "Q1" names the column "2024 Q1". */
function columnNames(cells: PlacedCell[], above: string[]): string[] {
  const names = [...above];
  for (const { column, width, text } of cells) {
    for (let at = column; at < column + width; at++) {
      names[at] = tidy(`${above[at] ?? ""} ${asLabel(text)}`).slice(-MAX_NAME_CHARS);
    }
  }
  return names;
}

/** Gives each cell that has text its column. A short one that reaches down is repeated, so that each row is whole. */
function placeCells(rows: Row[]): PlacedCell[][] {
  const takenUntil: number[] = [];
  let reaching: (PlacedCell & { until: number })[] = [];
  const clamp = (span = 1): number => Math.min(Math.max(span || 1, 1), MAX_SPAN);
  return rows.map((row, index) => {
    const placed: PlacedCell[] = [];
    const inherited = reaching.filter(({ until }) => until > index);
    reaching = [...inherited];
    let column = 0;
    for (const cell of row.cells) {
      while ((takenUntil[column] ?? 0) > index) column++;
      const width = clamp(cell.columnSpan);
      if (/[^\s\u200B\u2060]/.test(cell.text)) placed.push({ ...trimRun(cell), column, width });
      if (!row.isHeader && clamp(cell.rowSpan) > 1 && cell.text.length <= MAX_NAME_CHARS && cell.text.trim())
        reaching.push({ line: cell.line, text: tidy(cell.text), column, width, until: index + clamp(cell.rowSpan) });
      for (const end = column + width; column < end; column++) takenUntil[column] = index + clamp(cell.rowSpan);
    }
    for (const cell of placed.length > 0 ? inherited : []) {
      const before = placed.findLastIndex((own) => own.column < cell.column);
      const neighbour = placed[Math.max(before, 0)] ?? cell;
      placed.splice(before + 1, 0, { ...cell, line: neighbour.line + (before < 0 ? 0 : countBreaks(neighbour.text)) });
    }
    return placed;
  });
}
