import { printParseErrorCode, visit } from "jsonc-parser";
import type { Outline } from "../../text/outline.ts";
import { storable } from "../lines.ts";
import { refusal } from "../refusal.ts";
import { type Leaf, RecordList } from "./records.ts";

const DEEPEST = 200;
/** Python writes these, though JSON has no such values. */
const NOT_A_NUMBER = /(?<=[:[,]\s{0,40})(?:NaN|-?Infinity)(?=\s{0,40}[,\]}])/;
const STRING_OR_NOT_A_NUMBER = new RegExp(`"[^"\\\\\\n]*(?:\\\\.[^"\\\\\\n]*)*"?|(${NOT_A_NUMBER.source})`, "g");

/** Allows comments and trailing commas, and takes a file of one value a line for JSON Lines. */
export function readJson(text: string): Outline {
  const records = new RecordList();
  const fault = visitLeaves(text, 1, (leaf) => records.add(leaf));
  if (!fault) return records.outline(true);
  if (fault.cause === "EndOfFileExpected" && /^\s*[[{].*[\]}]\s*\n\s*[[{]/.test(text)) return readJsonLines(text);
  throw refusal(`not valid JSON (${inWords(fault.cause)} on line ${fault.line}); correct it or export it again`);
}

/** A damaged line is kept as text, so that it costs no other. */
export function readJsonLines(text: string): Outline {
  if (/^\s*[[{]\s*\n/.test(text) && !visitLeaves(text, 1, () => {})) return readJson(text);
  const records = new RecordList();
  const damaged: number[] = [];
  for (const [index, written] of text.split("\n").entries()) {
    const leaves: Leaf[] = [];
    if (visitLeaves(written, index + 1, (leaf) => leaves.push(leaf))) {
      damaged.push(index + 1);
      records.addNote({ line: index + 1, text: written });
    } else for (const leaf of leaves) records.add(leaf);
    records.endRow();
  }
  const others = damaged.length > 1 ? ` and ${damaged.length - 1} more` : "";
  const warning = `line ${damaged[0]}${others}: not valid JSON, so read as plain text`;
  return { ...records.outline(false), ...(damaged.length > 0 && { warnings: [warning] }) };
}

function visitLeaves(
  text: string,
  firstLine: number,
  take: (leaf: Leaf) => void,
): { cause: string; line: number } | undefined {
  let fault: { cause: string; line: number } | undefined;
  let depth = 0;
  const enter = (): void => {
    if (++depth > DEEPEST) throw refusal(`nested more than ${DEEPEST} levels deep; flatten it`);
  };
  const leave = (): void => {
    depth--;
  };
  // Digits of the same length keep the offsets, by which a number is shown as written.
  const asDigits = (written: string, word?: string): string => (word ? "1".repeat(word.length) : written);
  visit(
    /NaN|Infinity/.test(text) ? text.replace(STRING_OR_NOT_A_NUMBER, asDigits) : text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onLiteralValue(value: unknown, offset, length, line, _column, pathOf) {
        if (value === null || fault) return;
        // As written, since a long number would lose digits.
        const shown = typeof value === "string" ? value.replaceAll("\n", " ") : text.slice(offset, offset + length);
        take({ path: pathOf(), line: firstLine + line, text: storable(shown) });
      },
      onError(code, _offset, _length, line) {
        fault ??= { cause: printParseErrorCode(code), line: firstLine + line };
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return fault;
}

function inWords(code: string): string {
  return code.replace(/(?<=.)(?=[A-Z])/g, " ").toLowerCase();
}
