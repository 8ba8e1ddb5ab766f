import { getDocumentProxy } from "unpdf";
import type { Extract } from "../extracted.ts";
import { refusal } from "../refusal.ts";
import { type Line, linesOf, pageBlocks } from "./page-layout.ts";

const PAGES_NAMED = 10;

export async function readPdf(bytes: Buffer): Promise<Extract> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: unknown) => {
    const isLocked = error instanceof Error && error.name === "PasswordException";
    throw isLocked ? refusal("encrypted; save a copy without a password") : error;
  });
  const pages: Line[][] = [];
  try {
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      pages.push(linesOf((await page.getTextContent()).items.flatMap((item) => ("str" in item ? [item] : []))));
      page.cleanup();
    }
  } finally {
    await pdf.destroy();
  }
  const blank = pages.flatMap((lines, index) => (lines.length === 0 ? [index + 1] : []));
  if (blank.length === pages.length) throw refusal("no text layer, as in a scan; run OCR on it first");
  const sizes = pages.flatMap((lines) => lines.map(({ size }) => size)).sort((a, b) => a - b);
  const blocks = pages.flatMap((lines, index) =>
    pageBlocks(lines, sizes[Math.floor(sizes.length / 2)] ?? 0).map((block, at) => ({
      ...block,
      ...(block.kind === "heading" && { depth: index === 0 && at === 0 ? 1 : 2 }),
      locator: `page ${index + 1}`,
      startsPassage: at === 0,
    })),
  );
  const named = `${blank.slice(0, PAGES_NAMED).join(", ")}${blank.length > PAGES_NAMED ? " and more" : ""}`;
  return {
    format: "pdf",
    blocks,
    warnings: blank.length > 0 ? [`no text on page ${named}; if scanned, run OCR on it`] : [],
  };
}
