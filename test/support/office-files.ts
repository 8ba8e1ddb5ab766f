import { strToU8, zipSync } from "fflate";

/** `{name: text or bytes or a value to write as JSON}` as a ZIP. */
export function zip(members: Record<string, unknown>): Buffer {
  const bytesOf = (content: unknown): Uint8Array =>
    content instanceof Uint8Array ? content : strToU8(typeof content === "string" ? content : JSON.stringify(content));
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(members).map(([name, content]) => [name, bytesOf(content)]))),
  );
}

const relations = (targets: string[]): string =>
  `<Relationships>${targets.map((target, at) => `<Relationship Id="r${at}" Target="${target}"/>`).join("")}</Relationships>`;

/** A list of rows makes a table. */
export function docx(blocks: (string | string[][])[]): Buffer {
  const paragraph = (text: string): string => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const row = (cells: string[]): string =>
    `<w:tr>${cells.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join("")}</w:tr>`;
  const body = blocks
    .map((block) => (typeof block === "string" ? paragraph(block) : `<w:tbl>${block.map(row).join("")}</w:tbl>`))
    .join("");
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  return zip({ "word/document.xml": `<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>` });
}

/** Parts are named against the order of the slides, as after slides are moved. */
export function pptx(slides: string[]): Buffer {
  const names = slides.map((_, at) => `slides/slide${slides.length - at}.xml`);
  return zip({
    "ppt/presentation.xml": `<p:sldIdLst>${slides.map((_, at) => `<p:sldId r:id="r${at}"/>`).join("")}</p:sldIdLst>`,
    "ppt/_rels/presentation.xml.rels": relations(names),
    ...Object.fromEntries(
      slides.map((text, at) => [`ppt/${names[at]}`, `<p:sp><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sp>`]),
    ),
  });
}

/** A cell is a text, a number, or `{day}` with a spreadsheet's serial number. */
type Cell = string | number | { day: number };

export function xlsx(sheet: string, rows: Cell[][], merged = ""): Buffer {
  const cell = (value: Cell): string =>
    typeof value === "string"
      ? `<c t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c s="${typeof value === "number" ? 0 : 1}"><v>${typeof value === "number" ? value : value.day}</v></c>`;
  return zip({
    "xl/workbook.xml": `<workbook><sheet name="${sheet}" r:id="r0"/></workbook>`,
    "xl/_rels/workbook.xml.rels": relations(["sheet.xml"]),
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    "xl/sheet.xml": `<sheetData>${rows.map((row, at) => `<row r="${at + 1}">${row.map(cell).join("")}</row>`).join("")}</sheetData><mergeCell ref="${merged}"/>`,
  });
}

export const JAPANESE_FONT = `<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/90ms-RKSJ-H/DescendantFonts[
  <</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>
  /FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6>>>>]>>`;

/** Each page is a list of lines. A line may be a row of cells, drawn one by one, which wrap at a line break. */
export function pdf(pages: (string | string[])[][], font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"): Buffer {
  const draw = (line: string | string[], at: number): string[] =>
    [line]
      .flat()
      .map((cell, column) => `1 0 0 1 ${40 + 120 * column} ${760 - 30 * at} Tm (${cell.replaceAll("\n", ")' (")})'`);
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}]>>`,
    font,
    ...pages.flatMap((lines, at) => {
      const drawing = `BT /F 10 Tf 14 TL ${lines.flatMap(draw).join(" ")} ET`;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * at} 0 R>>`,
        `<</Length ${drawing.length}>>\nstream\n${drawing}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(
    `${file}${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`,
  );
}

export function mboxMessage(id: number, subject: string, body: string): string {
  const header = `Message-ID: <${id}@example.com>\nFrom: Ada King <ada@example.com>\nDate: Fri, 15 Mar 2024 10:00:00 +0000`;
  return `From ada@example.com Fri Mar 15 10:00:00 2024\n${header}\nSubject: ${subject}\n\n${body}\n\n`;
}
