import { getDocumentProxy } from "unpdf";
import { z } from "zod";
import { type Extract, plainBlock, withoutTextWarnings } from "../extracted.ts";
import { refusal } from "../refusal.ts";
import { CharacterMaps } from "./character-maps.ts";
import { type Line, linesOf } from "./lines.ts";
import { blocksByPage } from "./page-layout.ts";

const UNEMBEDDED = "it names character maps that it does not embed";
const annotationSchema = z.object({
  subtype: z.string(),
  fieldName: z.string().nullish(),
  alternativeText: z.string().nullish(),
  fieldValue: z.union([z.string(), z.array(z.string())]).nullish(),
  password: z.boolean().nullish(),
  contentsObj: z.object({ str: z.string() }).nullish(),
});

export async function readPdf(bytes: Buffer): Promise<Extract> {
  const maps = new CharacterMaps();
  const pdf = await openPdf(bytes, maps);
  const pages: Line[][] = [];
  const notes: Extract["blocks"][] = [];
  try {
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      pages.push(linesOf((await page.getTextContent()).items.flatMap((item) => ("str" in item ? [item] : []))));
      notes.push((await page.getAnnotations()).flatMap(annotationBlocks));
      page.cleanup();
    }
  } finally {
    await pdf.destroy();
  }
  const blank = pages.flatMap((lines, index) => (lines.length === 0 ? [index + 1] : []));
  if (blank.length === pages.length)
    throw refusal(`${maps.wereNeeded ? UNEMBEDDED : "no text layer, as in a scan"}; run OCR on it first`);
  const sizes = pages.flatMap((lines) => lines.map(({ size }) => size)).sort((a, b) => a - b);
  const blocks = blocksByPage(pages, sizes[Math.floor(sizes.length / 2)] ?? 0).flatMap((drawn, index) =>
    [...drawn, ...(notes[index] ?? [])].map((block, at) => ({
      ...block,
      ...(block.kind === "heading" && { depth: index === 0 && at === 0 ? 1 : 2 }),
      locator: `page ${index + 1}`,
      startsPassage: at === 0,
    })),
  );
  const warnings = withoutTextWarnings("page", blank);
  if (maps.wereNeeded) warnings.push(`${UNEMBEDDED}, so some text may be missing or wrong; embed its fonts`);
  return { format: "pdf", blocks, warnings };
}

function openPdf(bytes: Buffer, maps: CharacterMaps): ReturnType<typeof getDocumentProxy> {
  class BinaryDataFactory {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      if (kind !== "cMapUrl") throw new Error(`${filename} is needed only for drawing`);
      return new TextEncoder().encode(await maps.textOf(filename));
    }
  }
  const options = { verbosity: 0, cMapPacked: false, useWorkerFetch: false, BinaryDataFactory };
  return getDocumentProxy(new Uint8Array(bytes), options).catch((error: unknown) => {
    const isLocked = error instanceof Error && error.name === "PasswordException";
    throw isLocked ? refusal("encrypted; save a copy without a password") : error;
  });
}

/** What was typed into a form or left as a comment is not part of the page's text. */
function annotationBlocks(annotation: unknown): Extract["blocks"] {
  const { data } = annotationSchema.safeParse(annotation);
  if (!data || data.password || /^(?:Link|Popup)$/.test(data.subtype)) return [];
  const isField = data.subtype === "Widget";
  const value = isField ? [data.fieldValue ?? []].flat().join(", ") : data.contentsObj?.str;
  if (!value?.trim() || (isField && value === "Off")) return [];
  return [plainBlock("paragraph", `${isField ? data.alternativeText || data.fieldName : "Comment"}: ${value}`)];
}
