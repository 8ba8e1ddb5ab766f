import type { View } from "../../access/index.ts";
import { decodeContent } from "../../text/passage-text.ts";
import { splitSentences } from "../../text/sentences.ts";
import type { Statement } from "../facts.ts";
import type { DecisionRecord } from "../log/model.ts";

const LONGEST_ACCOUNT = 700;
/** Anything shorter, such as "Rejected; see the minutes", gives no reason. */
const SHORTEST_ACCOUNT = 60;

/** A record's own account of why it ended: its notice, and what follows in that section. */
export async function accountOf(view: View, { documentId, outcome }: DecisionRecord): Promise<Statement[]> {
  if (!outcome) return [];
  const rows = await view.db
    .selectFrom("passages")
    .select("content")
    .where("document_id", "=", documentId)
    .where("last_line", ">=", outcome.lines[0])
    .orderBy("first_line")
    .limit(2)
    .execute();
  const passages = rows.map(({ content }) => decodeContent(content));
  const blocks = passages
    .filter(({ headings }) => headings.join() === passages[0]?.headings.join())
    .flatMap((passage) => passage.blocks)
    .filter(({ kind, lines }) => (kind === "paragraph" || kind === "item") && lines[1] >= outcome.lines[0]);
  const account: Statement[] = [];
  let length = 0;
  for (const { text, lines } of blocks) {
    const fitting = splitSentences(text).filter((sentence) => {
      const fits = length < LONGEST_ACCOUNT;
      length += sentence.length + 1;
      return fits;
    });
    if (fitting.length > 0) account.push({ text: fitting.join(" "), lines });
  }
  return length >= SHORTEST_ACCOUNT ? account : [];
}
