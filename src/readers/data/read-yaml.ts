import { isAlias, isMap, isScalar, isSeq, parseAllDocuments } from "yaml";
import type { Outline } from "../../text/outline.ts";
import { readLineWindows } from "../line-windows.ts";
import { countBreaks, countUpTo, lineStartsOf, storable } from "../lines.ts";
import { type KeyPath, type Leaf, onItsLines, RecordList } from "./records.ts";

/** The parser needs some hundred bytes of memory for each one that it reads. */
const MAX_PARSED_CHARS = 2_000_000;
const COMMENT = /^\s*#+(.*)/;

/** What the parser cannot take, such as a template, is read as lines. Aliases are not expanded. */
export function readYaml(text: string): Outline {
  if (text.length > MAX_PARSED_CHARS) return readLineWindows(text);
  const documents = parseAllDocuments(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false });
  if (documents.some(({ errors }) => errors.length > 0) || /: +\{\{/.test(text)) return readLineWindows(text);

  const lineStarts = lineStartsOf(text);
  const lines = text.split("\n");
  const records = new RecordList();
  let nextLine = 1;
  const addCommentsBefore = (line: number): void => {
    const comments = lines.slice(nextLine - 1, line - 1).map((written) => COMMENT.exec(written)?.[1] ?? "");
    if (comments.some(Boolean)) records.addNote({ line: nextLine, text: comments.join("\n") });
  };
  for (const { contents } of documents) {
    for (const { end, start, ...leaf } of leavesOf(contents, [], text)) {
      const line = 1 + countUpTo(lineStarts, start);
      addCommentsBefore(line);
      records.add({ ...leaf, line });
      nextLine = Math.max(nextLine, line + countBreaks(text.slice(start, end).trimEnd()) + 1);
    }
    records.endRow();
  }
  addCommentsBefore(lines.length + 1);
  return records.outline(documents.length === 1);
}

function* leavesOf(
  node: unknown,
  path: KeyPath,
  text: string,
): Generator<Omit<Leaf, "line"> & { start: number; end: number }> {
  if (isMap(node)) {
    for (const { key, value } of node.items) {
      const name = storable(isScalar(key) ? String(key.value) : "").replaceAll("\n", " ");
      const isBare = value === null || (isScalar(value) && value.value === "");
      yield* isBare ? leavesOf(key, path, text) : leavesOf(value, [...path, name], text);
    }
  } else if (isSeq(node)) {
    for (const [index, item] of node.items.entries()) yield* leavesOf(item, [...path, index], text);
  } else if ((isScalar(node) || isAlias(node)) && node.range) {
    const [start, end] = node.range;
    const written = text.slice(start, end);
    const isBlock = isScalar(node) && node.type?.startsWith("BLOCK");
    const value = isBlock
      ? written.replace(/^.*/, "")
      : onItsLines(isScalar(node) ? String(node.value) : written, written);
    const remark = node.comment && !isBlock && !node.comment.includes("\n") ? ` (${node.comment.trim()})` : "";
    yield { path, start, end, text: storable(value.trimEnd() + remark) };
  }
}
