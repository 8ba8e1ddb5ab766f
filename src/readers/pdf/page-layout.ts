import type { Extract } from "../extracted.ts";
import { GuardedList } from "../guarded-list.ts";
import { addUnmarkedTable } from "../tabular/unmarked-table.ts";
import { ITEM, joinWrapped, type Line } from "./lines.ts";
import { continuedAt, tableAt } from "./page-tables.ts";

const LABEL = /^\p{Lu}[\p{L} ]{0,24}: /u;
/** A page's header or footer, which may stand between the parts of a table. */
const MARGIN_LINES = 2;

/** The blocks of each page. */
export function blocksByPage(pages: Line[][], bodySize: number): Extract["blocks"][] {
  let openHeader: Line["cells"] | undefined;
  return pages.map((lines) => {
    const list = new GuardedList();
    let carried = openHeader;
    openHeader = undefined;
    for (let at = 0; at < lines.length; ) {
      const table = (carried && at <= MARGIN_LINES && continuedAt(lines, at, carried)) || tableAt(lines, at);
      if (table) {
        const rows = [table.header.map(({ text }) => text), ...table.rows];
        addUnmarkedTable(
          list,
          rows.map((texts) => ({ isHeader: false, cells: texts.map((text) => ({ line: 1, text })) })),
        );
        at = table.end;
        if (lines.length - at <= MARGIN_LINES) openHeader = table.header;
        carried = undefined;
        continue;
      }
      const { text, end } = paragraphAt(lines, at);
      const isHeading = (lines[at]?.size ?? 0) > 1.15 * bodySize && text.length < 120;
      list.add(isHeading ? "heading" : "paragraph", { line: 1, text });
      if (isHeading || text.endsWith(":")) carried = undefined;
      at = end;
    }
    return list.blocks;
  });
}

function paragraphAt(lines: Line[], at: number): { text: string; end: number } {
  const textOf = (line?: Line): string => line?.cells.map(({ text }) => text).join(" ") ?? "";
  let text = textOf(lines[at]);
  let end = at + 1;
  for (let above = lines[at], next = lines[end]; above && next; above = next, next = lines[++end]) {
    const more = textOf(next);
    const isNear = above.y > next.y && above.y - next.y < 1.7 * above.size && Math.abs(above.size - next.size) < 0.5;
    if (!isNear || next.cells.length > 2 || ITEM.test(more) || LABEL.test(more) || tableAt(lines, end)) break;
    text = joinWrapped(text, more);
  }
  return { text, end };
}
