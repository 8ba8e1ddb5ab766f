import type { Zip } from "../archive/open-zip.ts";
import { type Extract, withoutTextWarnings } from "../extracted.ts";
import { GuardedList } from "../guarded-list.ts";
import { refusal } from "../refusal.ts";
import type { Row } from "../table.ts";
import { readsAsHeader } from "../tabular/grid.ts";
import { addUnmarkedTable } from "../tabular/unmarked-table.ts";
import { addChart } from "./chart.ts";
import { openPackage, relationsOf, walkPart } from "./package.ts";

const PRESENTATION = "ppt/presentation.xml";

export async function readPptx(bytes: Buffer): Promise<Extract> {
  const zip = await openPackage(bytes);
  const parts = await relationsOf(zip, PRESENTATION);
  const slides: string[] = [];
  await walkPart(zip, PRESENTATION, {
    open: (name, tag) => name === "sldId" && slides.push(parts.get(tag["r:id"]) ?? ""),
  });
  const blocks: Extract["blocks"] = [];
  const pictured: number[] = [];
  for (const [index, slide] of slides.entries()) {
    const list = new GuardedList();
    const related = [...(await relationsOf(zip, slide)).values()];
    await addShapes(zip, slide, list);
    for (const part of related) {
      if (/notesSlide|diagrams\/data|comments\//.test(part)) await addShapes(zip, part, list);
      else if (/charts\/chart\d/.test(part)) await addChart(zip, part, list);
    }
    if (list.blocks.length === 0 && related.some((part) => part.includes("media/"))) pictured.push(index + 1);
    const isTitle = ({ kind }: { kind: string }): number => Number(kind === "heading");
    for (const [at, block] of list.blocks.sort((a, b) => isTitle(b) - isTitle(a)).entries()) {
      const depth = block.kind === "heading" ? Math.min(index + 1, 2) : 0;
      blocks.push({ ...block, depth, locator: `slide ${index + 1}`, startsPassage: at === 0 });
    }
  }
  if (blocks.length === 0) throw refusal("no slide holds text; if they are images, run OCR on them first");
  return { format: "pptx", blocks, warnings: withoutTextWarnings("slide", pictured) };
}

async function addShapes(zip: Zip, part: string, list: GuardedList): Promise<void> {
  let placeholder = "";
  let text = "";
  let isStruck = false;
  let rows: Row[] | undefined;
  let hasHeader = false;
  let cell = { rowSpan: 1, isCovered: false };
  const isOn = (flag = ""): boolean => /^(?:1|true)$/.test(flag);
  await walkPart(zip, part, {
    open(name, { type = "", strike = "noStrike", firstRow, rowSpan, vMerge }) {
      if (name === "ph") placeholder = type;
      else if (name === "tblPr") hasHeader = isOn(firstRow);
      else if (name === "tc") cell = { rowSpan: Number(rowSpan), isCovered: isOn(vMerge) };
      else if (name === "r" || name === "rPr") isStruck = strike !== "noStrike";
      else if (name === "tbl") rows = [];
      else if (name === "tr") rows?.push({ cells: [], isHeader: false });
    },
    close(name, content) {
      if (name === "t" && !isStruck) text += content;
      else if (name === "text") list.add("paragraph", { line: 1, text: `Comment: ${content}` });
      else if (name === "br" || (name === "p" && rows)) text += " ";
      else if (name === "sp" || name === "pic" || name === "graphicFrame") placeholder = "";
      else if (name === "tbl") {
        // PowerPoint styles a header by default, whatever the row holds.
        const first = rows?.[0];
        if (first) first.isHeader = hasHeader && readsAsHeader(first.cells.map((own) => own.text));
        addUnmarkedTable(list, rows ?? []);
        rows = undefined;
      } else if (name === "tc" || name === "p") {
        if (rows && !cell.isCovered) rows.at(-1)?.cells.push({ line: 1, text, rowSpan: cell.rowSpan });
        else if (!rows && !/^(?:sldNum|ftr|hdr|dt)$/.test(placeholder))
          list.add(/^(?:title|ctrTitle)$/.test(placeholder) ? "heading" : "paragraph", { line: 1, text });
        text = "";
      }
    },
  });
}
