import mammoth from "mammoth";
import { type Extract, plainBlock } from "../extracted.ts";
import { htmlBlocks } from "../html/read-html.ts";
import { refusal } from "../refusal.ts";
import { asParticipant, clockTime, secondsOf } from "../turns.ts";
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
  const transcript = transcriptBlocks(value);
  const blocks =
    transcript ??
    htmlBlocks(withBoldHeaders(value).replace(/<a href="#(?:comment|footnote|endnote)-ref-\d+">↑<\/a>/g, ""));
  if (blocks.length === 0 && value.includes("<img")) throw refusal("only images, no text; run OCR on it first");
  return {
    format: "docx",
    blocks,
    warnings: blocks.length === 0 ? ["its body holds no text"] : [],
    isConversation: transcript !== undefined,
  };
}

/** Few authors mark a table's header as one; most make it bold. */
function withBoldHeaders(html: string): string {
  const boldRow = /<table><tr>(?:<td><p><strong>[^<>:]{1,60}<\/strong><\/p><\/td>){2,64}<\/tr>/g;
  return html.replace(boldRow, (row) => row.replace(/(?<=<\/?)td>/g, "th>"));
}

/** A meeting's transcript saved as a document: each paragraph gives a time range, a speaker and their words. */
function transcriptBlocks(html: string): Extract["blocks"] | undefined {
  const turn = /<p>(\d+:\d+:\d+)[.\d]* --&gt; [\d:.]+<br \/>([^<>]{1,80})<br \/>/g;
  const speakers = new Set<string>();
  const marked = html.replace(turn, (_, time: string, name: string) => {
    speakers.add(htmlBlocks(asParticipant(name))[0]?.text ?? "");
    return `<p>[${clockTime(secondsOf(time))}] ${asParticipant(name)}: `;
  });
  if (speakers.size === 0) return undefined;
  const turns = htmlBlocks(marked).map((block) => {
    const [margin = "", locator] = /^\[([\d:]{8,9})\] /.exec(block.text) ?? [];
    return { ...block, locator, text: block.text.slice(margin.length) };
  });
  return [plainBlock("field", `Participants: ${[...speakers].join(", ")}`), ...turns];
}
