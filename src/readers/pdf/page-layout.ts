import type { Extract } from "../extracted.ts";
import { GuardedList } from "../guarded-list.ts";
import { readsAsHeader } from "../tabular/grid.ts";
import { addUnmarkedTable } from "../tabular/unmarked-table.ts";

export interface Line {
  y: number;
  size: number;
  /** Its text, parted wherever a wide gap suggests a column. */
  cells: { left: number; right: number; text: string }[];
}

const ITEM = /^(?:[•◦▪●–*-]|\d{1,2}[.)]) /;
const LABEL = /^\p{Lu}[\p{L} ]{0,24}: /u;

/** Keeps the order in which the page was drawn, which in columns is the order of reading. */
export function linesOf(items: { str: string; width: number; transform: number[] }[]): Line[] {
  const lines: Line[] = [];
  for (const { str, width, transform } of items.filter((item) => item.str.trim())) {
    const [, , skew = 0, height = 0, left = 0, y = 0] = transform;
    const size = Math.hypot(skew, height);
    const line = lines.at(-1);
    const cell = line?.cells.at(-1);
    const own = { left, right: left + width, text: str };
    if (!line || !cell || Math.abs(line.y - y) > 0.6 * Math.max(size, line.size)) lines.push({ y, size, cells: [own] });
    else if (left - cell.right > 1.2 * size && !ITEM.test(`${cell.text} `)) line.cells.push(own);
    else
      Object.assign(cell, {
        right: own.right,
        text: cell.text + (Math.abs(left - cell.right) > 0.12 * size ? " " : "") + str,
      });
  }
  return lines;
}

export function pageBlocks(lines: Line[], bodySize: number): Extract["blocks"] {
  const list = new GuardedList();
  const textOf = (line: Line): string => line.cells.map(({ text }) => text).join(" ");
  for (let at = 0, line = lines[0]; line; line = lines[++at]) {
    const header = line.cells;
    if (header.length > 2 && (lines[at + 1]?.cells.length ?? 0) > 2 && readsAsHeader(header.map(({ text }) => text))) {
      const first = at;
      while ((lines[at + 1]?.cells.length ?? 0) > 1) at++;
      addUnmarkedTable(
        list,
        lines.slice(first, at + 1).map(({ cells }) => ({ isHeader: false, cells: underColumns(cells, header) })),
      );
      continue;
    }
    let text = textOf(line);
    for (let above = line, next = lines[at + 1]; next; above = next, next = lines[++at + 1]) {
      const more = textOf(next);
      const isNear = above.y > next.y && above.y - next.y < 1.7 * above.size && Math.abs(above.size - next.size) < 0.5;
      if (!isNear || next.cells.length > 2 || ITEM.test(more) || LABEL.test(more)) break;
      text = /\p{Ll}-$/u.test(text.slice(-2)) && /^\p{Ll}/u.test(more) ? text.slice(0, -1) + more : `${text} ${more}`;
    }
    list.add(line.size > 1.15 * bodySize && text.length < 120 ? "heading" : "paragraph", { line: 1, text });
  }
  return list.blocks;
}

function underColumns(cells: Line["cells"], header: Line["cells"]): { line: number; text: string }[] {
  const texts = header.map(() => "");
  for (const { left, right, text } of cells) {
    const overlaps = header.map((column) => Math.min(right, column.right) - Math.max(left, column.left));
    texts[overlaps.indexOf(Math.max(...overlaps))] += ` ${text}`;
  }
  return texts.map((text) => ({ line: 1, text }));
}
