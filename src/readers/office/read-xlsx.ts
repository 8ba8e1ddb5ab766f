import ssf from "ssf";
import type { Zip } from "../archive/open-zip.ts";
import { type Extract, plainBlock } from "../extracted.ts";
import { GuardedList } from "../guarded-list.ts";
import { refusal } from "../refusal.ts";
import { addGrid, type GridRow } from "../tabular/grid.ts";
import { openPackage, relationsOf, walkPart } from "./package.ts";

const WORKBOOK = "xl/workbook.xml";
const MOST_COLUMNS = 16_384;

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
  for (const { name, part } of sheets) {
    const rows = await readRows(zip, part, book);
    const locate = ({ number }: GridRow): string => `${name}, row ${number}`;
    if (rows[0])
      list.blocks.push({ ...plainBlock("heading", name), depth: 2, lines: [1, 1], locator: locate(rows[0]) });
    addGrid(list, rows, locate);
  }
  return { format: "xlsx", blocks: list.blocks };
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

async function readRows(zip: Zip, part: string, book: Workbook): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  let row: GridRow = { number: 0, line: 1, cells: [] };
  let cell = { type: "n", style: 0, value: "" };
  await walkPart(zip, part, {
    open(tag, { r = "", t = "n", s }) {
      if (tag === "row") row = { number: Number(r) || row.number + 1, line: 1, cells: [] };
      if (tag !== "c") return;
      cell = { type: t, style: Number(s ?? 0), value: "" };
      const column = [...r.replace(/\d/g, "")].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
      while (row.cells.length < Math.min(column, MOST_COLUMNS) - 1) row.cells.push("");
    },
    close(tag, text) {
      if (tag === "v" || tag === "t") cell.value += text;
      else if (tag === "c") row.cells.push(shown(cell, book).replaceAll("_x000D_", ""));
      else if (tag === "row" && row.cells.some((value) => value.trim())) rows.push(row);
    },
  });
  return rows;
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
