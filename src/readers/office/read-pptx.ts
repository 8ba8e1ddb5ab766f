import type { Zip } from "../archive/open-zip.ts";
import type { Extract } from "../extracted.ts";
import { GuardedList } from "../guarded-list.ts";
import { refusal } from "../refusal.ts";
import type { Row } from "../table.ts";
import { addUnmarkedTable } from "../tabular/unmarked-table.ts";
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
  for (const [index, slide] of slides.entries()) {
    const list = new GuardedList();
    const related = [...(await relationsOf(zip, slide)).values()].filter((part) =>
      /notesSlide|diagrams\/data/.test(part),
    );
    for (const part of [slide, ...related]) await addShapes(zip, part, list);
    const isTitle = ({ kind }: { kind: string }): number => Number(kind === "heading");
    for (const [at, block] of list.blocks.sort((a, b) => isTitle(b) - isTitle(a)).entries()) {
      const depth = block.kind === "heading" ? Math.min(index + 1, 2) : 0;
      blocks.push({ ...block, depth, locator: `slide ${index + 1}`, startsPassage: at === 0 });
    }
  }
  if (blocks.length === 0) throw refusal("no slide holds text; if they are images, run OCR on them first");
  return { format: "pptx", blocks };
}

async function addShapes(zip: Zip, part: string, list: GuardedList): Promise<void> {
  let placeholder = "";
  let text = "";
  let isStruck = false;
  let rows: Row[] | undefined;
  await walkPart(zip, part, {
    open(name, { type = "", strike = "noStrike" }) {
      if (name === "ph") placeholder = type;
      else if (name === "r" || name === "rPr") isStruck = strike !== "noStrike";
      else if (name === "tbl") rows = [];
      else if (name === "tr") rows?.push({ cells: [], isHeader: false });
    },
    close(name, content) {
      if (name === "t" && !isStruck) text += content;
      else if (name === "br" || (name === "p" && rows)) text += " ";
      else if (name === "sp" || name === "pic" || name === "graphicFrame") placeholder = "";
      else if (name === "tbl") {
        addUnmarkedTable(list, rows ?? []);
        rows = undefined;
      } else if (name === "tc" || name === "p") {
        if (rows) rows.at(-1)?.cells.push({ line: 1, text });
        else if (!/^(?:sldNum|ftr|hdr|dt)$/.test(placeholder))
          list.add(/^(?:title|ctrTitle)$/.test(placeholder) ? "heading" : "paragraph", { line: 1, text });
        text = "";
      }
    },
  });
}
