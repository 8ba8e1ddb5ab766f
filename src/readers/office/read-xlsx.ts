import ssf from "ssf";
import type { Zip } from "../archive/open-zip.ts";
import { type Extract, plainBlock } from "../extracted.ts";
import { GuardedList } from "../guarded-list.ts";
import { refusal } from "../refusal.ts";
import { addGrid, type GridRow } from "../tabular/grid.ts";
import { openPackage, relationsOf, walkPart } from "./package.ts";
import { readComments, readTextBoxes } from "./sheet-notes.ts";

const WORKBOOK = "xl/workbook.xml";
const MOST_COLUMNS = 16_384;
const MAX_REPEATED_CHARS = 200;

interface Workbook {
  strings: string[];
  /** The number format of each cell style. */
  formats: string[];
  date1904: boolean;
}

export async function readXlsx(bytes: Buffer): Promise<Extract> {
  const zip = await openPackage(bytes);
  const parts = await relationsOf(zip, WORKBOOK);
  const book: Workbook = { strings: [], formats: await readFormats(zip), date1904: false };
  const sheets: { name: string; part: string }[] = [];
  await walkPart(zip, WORKBOOK, {
    open(tag, { name = "", date1904 = "", "r:id": id }) {
      if (tag === "workbookPr") book.date1904 = /^(?:1|true)$/.test(date1904);
      if (tag === "sheet") sheets.push({ name, part: parts.get(id) ?? "" });
    },
  });
  if (sheets.length === 0) throw refusal("no sheets found; save it again as .xlsx");
  let runs: string[] = [];
  await walkPart(zip, [...parts.values()].find((part) => /sharedStrings/i.test(part)) ?? "", {
    close(tag, text) {
      if (tag === "t") runs.push(text);
      // The reading aid above Japanese text.
      if (tag === "rPh") runs.pop();
      if (tag !== "si") return;
      book.strings.push(runs.join(""));
      runs = [];
    },
  });
  const list = new GuardedList();
  const warnings: string[] = [];
  for (const { name, part } of sheets) {
    const { rows, uncalculated } = await readRows(zip, part, book);
    if (uncalculated)
      warnings.push(`formulas in ${name} have no saved result, first in ${uncalculated}; open the file and save it`);
    const locate = ({ number }: GridRow): string => `${name}, row ${number}`;
    if (rows[0])
      list.blocks.push({ ...plainBlock("heading", name), depth: 2, lines: [1, 1], locator: locate(rows[0]) });
    addGrid(list, rows, locate);
    for (const text of await readTextBoxes(zip, part))
      list.blocks.push({ ...plainBlock("paragraph", text), lines: [1, 1], locator: name });
    for (const { cell, text } of await readComments(zip, part)) {
      const locator = `${name}, row ${placeOf(cell).row}`;
      list.blocks.push({ ...plainBlock("paragraph", `Comment on ${cell}: ${text}`), lines: [1, 1], locator });
    }
  }
  return { format: "xlsx", blocks: list.blocks, warnings };
}

async function readFormats(zip: Zip): Promise<string[]> {
  const codes: Partial<Record<string, string>> = { ...ssf.get_table() };
  const formats: string[] = [];
  let section = "";
  await walkPart(zip, "xl/styles.xml", {
    open(tag, { numFmtId = "0", formatCode }) {
      if (tag === "numFmt") codes[numFmtId] = formatCode;
      else if (tag.endsWith("Xfs")) section = tag;
      else if (tag === "xf" && section === "cellXfs") formats.push(codes[numFmtId] ?? "General");
    },
  });
  return formats;
}

/** Both count from 1. */
function placeOf(reference: string): { column: number; row: number } {
  const column = [...reference.replace(/\d/g, "")].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { column: Math.min(column, MOST_COLUMNS), row: Number(reference.replace(/\D/g, "")) };
}

function spreadMerged(rows: GridRow[], ranges: string[]): void {
  const indexes = new Map(ranges.length > 0 ? rows.map(({ number }, index) => [number, index]) : []);
  for (const range of ranges) {
    const [first, last] = range.split(":").map(placeOf);
    if (!first || !last) continue;
    let index = indexes.get(first.row) ?? rows.length;
    const text = rows[index]?.cells[first.column - 1];
    if (!text || text.length > MAX_REPEATED_CHARS) continue;
    for (let row = rows[++index]; row && row.number <= last.row; row = rows[++index])
      row.merged = (row.merged ?? new Map<number, string>()).set(first.column - 1, text);
  }
}

/** `uncalculated` is the first formula that a program wrote and no spreadsheet has worked out. */
async function readRows(zip: Zip, part: string, book: Workbook): Promise<{ rows: GridRow[]; uncalculated?: string }> {
  const rows: GridRow[] = [];
  const merged: string[] = [];
  let uncalculated: string | undefined;
  let row: GridRow = { number: 0, line: 1, cells: [] };
  let cell = { type: "n", style: 0, value: "", reference: "", isFormula: false };
  await walkPart(zip, part, {
    open(tag, { r = "", t = "n", s, ref }) {
      if (tag === "mergeCell" && ref) merged.push(ref);
      if (tag === "f") cell.isFormula = true;
      if (tag === "row") row = { number: Number(r) || row.number + 1, line: 1, cells: [] };
      if (tag !== "c") return;
      cell = { type: t, style: Number(s ?? 0), value: "", reference: r, isFormula: false };
      const { column } = placeOf(r);
      while (row.cells.length < column - 1) row.cells.push("");
    },
    close(tag, text) {
      if (tag === "c" && cell.isFormula && cell.type === "n" && !cell.value) uncalculated ??= cell.reference;
      if (tag === "v" || tag === "t") cell.value += text;
      else if (tag === "c") row.cells.push(unescaped(shown(cell, book)));
      else if (tag === "row" && row.cells.some((value) => value.trim())) rows.push(row);
    },
  });
  spreadMerged(rows, merged);
  return { rows, uncalculated };
}

/** Control characters, and an underscore that would look like one, are written as `_xHHHH_`. */
function unescaped(value: string): string {
  return value.replace(/_x(00[01][\dA-F]|005F)_/g, (_, code: string) => (code === "005F" ? "_" : " "));
}

/** As the sheet shows it, except that a date is written in the one order that cannot be misread. */
function shown({ type, style, value }: { type: string; style: number; value: string }, book: Workbook): string {
  if (value === "") return "";
  if (type === "s") return book.strings[Number(value)] ?? "";
  if (type === "b") return value === "1" ? "TRUE" : "FALSE";
  if (type !== "n") return value;
  const [code = "General", number] = [book.formats[style], Number(value)];
  if (code === "General") return String(Number(number.toPrecision(15)));
  const isDay = ssf.is_date(code) && /[dy]/i.test(code.replace(/\[.*?\]|".*?"/g, ""));
  try {
    return (
      ssf.format(isDay ? `yyyy-mm-dd${number % 1 ? " hh:mm" : ""}` : code, number, { date1904: book.date1904 }) || value
    );
  } catch {
    return value;
  }
}
