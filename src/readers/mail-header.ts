import type { Run } from "./lines.ts";

const FIELD = /^[A-Za-z][\w-]{0,40}(?: [\w-]{1,20})?:(?:\s|$)/;

/** The "Name: value" fields that open a document, with their indented continuations, and the index of the next line. */
export function readMailHeader(lines: string[]): { fields: Run[]; end: number } {
  const fields: Run[] = [];
  let end = Math.max(
    0,
    lines.findIndex((line) => line.trim() !== ""),
  );
  for (let text = lines[end]; text?.trim(); text = lines[++end]) {
    const last = fields.at(-1);
    if (FIELD.test(text)) fields.push({ line: end + 1, text });
    else if (last && /^\s/.test(text)) last.text += `\n${text}`;
    else return { fields: [], end: 0 };
  }
  if (fields.length < 2) return { fields: [], end: 0 };
  return { fields: fields.filter(({ text }) => text.replace(FIELD, "").trim() !== ""), end };
}
