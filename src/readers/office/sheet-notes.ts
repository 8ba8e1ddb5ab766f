import type { Zip } from "../archive/open-zip.ts";
import { relationsOf, walkPart } from "./package.ts";

/** What Excel writes above a threaded comment, for its older versions. */
const THREAD_NOTICE = /^\[Threaded comment\].{0,400}?\nComment:/s;

export async function readComments(zip: Zip, sheet: string): Promise<{ cell: string; text: string }[]> {
  const comments: { cell: string; text: string }[] = [];
  const part = [...(await relationsOf(zip, sheet)).values()].find((target) => /\/comments?\d*\.xml$/.test(target));
  await walkPart(zip, part ?? "", {
    open: (tag, { ref = "" }) => tag === "comment" && comments.push({ cell: ref, text: "" }),
    close(tag, text) {
      const comment = comments.at(-1);
      if (tag === "t" && comment) comment.text += text.replace(THREAD_NOTICE, "");
    },
  });
  return comments;
}

/** A paragraph each. */
export async function readTextBoxes(zip: Zip, sheet: string): Promise<string[]> {
  const paragraphs: string[] = [];
  const part = [...(await relationsOf(zip, sheet)).values()].find((target) => /\/drawing\d*\.xml$/.test(target));
  let paragraph = "";
  await walkPart(zip, part ?? "", {
    close(tag, text) {
      if (tag === "t") paragraph += text;
      else if (tag === "br") paragraph += " ";
      else if (tag === "p") {
        paragraphs.push(paragraph);
        paragraph = "";
      }
    },
  });
  return paragraphs.filter((text) => text.trim());
}
