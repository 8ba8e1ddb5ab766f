import mammoth from "mammoth";
import type { Extract } from "../extracted.ts";
import { htmlBlocks } from "../html/read-html.ts";
import { refusal } from "../refusal.ts";
import { openPackage } from "./package.ts";

export async function readDocx(buffer: Buffer): Promise<Extract> {
  await openPackage(buffer);
  const { value } = await mammoth.convertToHtml(
    { buffer },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh", "comment-reference => sup"],
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  const blocks = htmlBlocks(value.replace(/<a href="#(?:comment|footnote|endnote)-ref-\d+">↑<\/a>/g, ""));
  if (blocks.length === 0 && value.includes("<img")) throw refusal("only images, no text; run OCR on it first");
  return { format: "docx", blocks };
}
