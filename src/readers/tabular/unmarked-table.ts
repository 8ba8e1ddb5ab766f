import type { BlockList } from "../block-list.ts";
import { isSecretUnder, namesSecret } from "../guarded-list.ts";
import { addTable, type Row } from "../table.ts";
import { readsAsHeader } from "./grid.ts";

const MAX_NAME_CHARS = 60;

/** For formats whose authors seldom mark a header: a first row of short labels names the columns. */
export function addUnmarkedTable(list: BlockList, rows: Row[]): void {
  const at = rows.findIndex(({ cells }) => cells.length > 1);
  const labels = rows[at]?.cells.map(({ text }) => text.trim()) ?? [];
  const isMarked = rows.some(({ isHeader, cells }) => isHeader && cells.length > 1);
  // Two columns are as often a list of labelled values, unless the second turns to numbers or secrets below.
  const values = rows.slice(at + 1).flatMap(({ cells }) => cells[1]?.text.trim() ?? []);
  const hasColumns =
    labels.length > 2 ||
    values.every((value) => /^\W*\d/.test(value)) ||
    values.some((value) =>
      value.includes("[redacted") ? namesSecret(labels[1] ?? "") : isSecretUnder(labels[1] ?? "", value),
    );
  const isLabel = (label: string): boolean => label.length <= MAX_NAME_CHARS && !label.endsWith(":");
  const promotes = !isMarked && hasColumns && labels.every(isLabel) && readsAsHeader(labels);
  addTable(list, promotes ? rows.map((row, index) => ({ ...row, isHeader: index === at })) : rows);
}
