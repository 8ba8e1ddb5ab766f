export interface Line {
  y: number;
  size: number;
  /** Its text, parted wherever a wide gap suggests a column. */
  cells: { left: number; right: number; text: string }[];
}

export const ITEM = /^(?:[•◦▪●–*-]|\d{1,2}[.)]) /;
const UNSPACED = /^[\p{sc=Han}\u3001-\u30FF\uFF01-\uFF60]{2}$/u;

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

/** Undoes a line break: a hyphenated word closes up, and Chinese and Japanese take no space. */
export function joinWrapped(text: string, more: string): string {
  if (!text || !more || UNSPACED.test(text.slice(-1) + more[0])) return text + more;
  return /\p{Ll}-$/u.test(text.slice(-2)) && /^\p{Ll}/u.test(more) ? text.slice(0, -1) + more : `${text} ${more}`;
}
