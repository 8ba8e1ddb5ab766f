import { namesSecret } from "../guarded-list.ts";
import { readsAsHeader } from "../tabular/grid.ts";
import { joinWrapped, type Line } from "./lines.ts";

/** `end` is the first line after the table. */
export interface PageTable {
  header: Line["cells"];
  rows: string[][];
  end: number;
}

/** The table whose header is this line. Two columns are as often prose, so they count only where they hold secrets. */
export function tableAt(lines: Line[], at: number): PageTable | undefined {
  const header = lines[at]?.cells ?? [];
  const names = header.map(({ text }) => text);
  const isWide = names.length > 2 || (names.length === 2 && namesSecret(names[1] ?? ""));
  if (!isWide || !readsAsHeader(names)) return undefined;
  const table = rowsUnder(header, lines, at + 1);
  return filled(table.rows[0] ?? []) >= Math.min(names.length, 3) ? table : undefined;
}

/** The rest of the previous page's table, if this line stands in its columns and does not repeat its header. */
export function continuedAt(lines: Line[], at: number, header: Line["cells"]): PageTable | undefined {
  const cells = lines[at]?.cells ?? [];
  const fits = cells.every((cell, column) => columnOf(cell, header) === column && overlap(cell, header[column]) > 0);
  if (cells.length < 2 || !fits || cells[0]?.text === header[0]?.text) return undefined;
  const table = rowsUnder(header, lines, at);
  return table.rows.length > 0 ? table : undefined;
}

function rowsUnder(header: Line["cells"], lines: Line[], from: number): PageTable {
  const rows: string[][] = [];
  for (let end = from; ; ) {
    const { texts, next } = rowAt(header, lines, end);
    const above = rows.at(-1);
    if (filled(texts) > 1) rows.push(texts);
    else if (above && next > end && !texts[0] && isBelow(lines[end], lines[end - 1]?.y ?? 0)) {
      for (const [column, text] of texts.entries()) above[column] = joinWrapped(above[column] ?? "", text);
    } else return { header, rows, end };
    end = next;
  }
}

/** Word processors draw a row cell by cell, so it lasts until a line returns to an earlier column. */
function rowAt(header: Line["cells"], lines: Line[], from: number): { texts: string[]; next: number } {
  const texts = header.map(() => "");
  let next = from;
  let column = 0;
  let lowest = Infinity;
  for (let line = lines[next]; line?.cells[0]; line = lines[++next]) {
    const first = columnOf(line.cells[0], header);
    const isProse = line.cells.length === 1 && header.filter((name) => overlap(name, line?.cells[0]) > 0).length > 1;
    if (isProse || (next > from && (first < column || !isBelow(line, lowest)))) break;
    for (const cell of line.cells) {
      column = columnOf(cell, header);
      texts[column] = joinWrapped(texts[column] ?? "", cell.text);
    }
    lowest = Math.min(lowest, line.y);
  }
  return { texts, next };
}

/** No further down than the next line of a wrapped text. */
function isBelow(line: Line | undefined, y: number): boolean {
  return line !== undefined && y - line.y < 1.7 * line.size;
}

function filled(texts: string[]): number {
  return texts.filter(Boolean).length;
}

function columnOf(cell: Line["cells"][number], header: Line["cells"]): number {
  const overlaps = header.map((name) => overlap(cell, name));
  return overlaps.indexOf(Math.max(...overlaps));
}

function overlap(a: Line["cells"][number], b: Line["cells"][number] | undefined): number {
  return b ? Math.min(a.right, b.right) - Math.max(a.left, b.left) : 0;
}
