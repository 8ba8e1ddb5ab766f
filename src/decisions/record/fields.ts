import type { Block } from "../../text/outline.ts";
import type { Statement } from "../facts.ts";
import type { Page } from "./page.ts";
import { commonStatus } from "./status.ts";

/** A label and its values, in whatever markup the house uses. */
export interface Field {
  /** Lower case, words set apart by spaces. */
  label: string;
  values: Statement[];
  /** It is a section with a heading, where people also write prose. */
  isSection: boolean;
}

const LABELLED = /^[^\p{L}\p{N}]{0,4}(\p{L}[\p{L} _#()/-]{0,30}?) ?[:：](?!\/\/)\s*(.*)$/su;
const BARE_LABEL =
  /^(status|state|super[sc]eded by|super[sc]edes|replaces|replaced by|date|authors?|deciders)(?:$|\s+[–—=-]\s+(.+))/i;
const LINE_LABEL = /^[\s>*_`+|-]*(\p{L}[\p{L} _-]{0,30}?)[*_`]* ?:(?!\/\/)/u;
const INLINE_BREAK = /\s*[;|·•]\s+(?=\p{Lu}[\p{L} -]{0,30}: )/u;
const ATTRIBUTE = /^:(?:page-)?([\w-]+):\s+(.+)$/;
const ROW_UNDER_STATUS = /^status: ([^;]+); ([^:;]+): (.*)$/is;
const LONGEST_HEAD = 80;

export function fieldsOf(page: Page): Field[] {
  const attributes = page.lines.slice(0, LONGEST_HEAD).flatMap((line, index): Field[] => {
    const [, label, text] = ATTRIBUTE.exec(line) ?? [];
    return label && text ? [field(label, [{ text, lines: [index + 1, index + 1] }])] : [];
  });
  const sections = page.sections.flatMap(({ name, heading, blocks }, index): Field[] => {
    const prose = blocks.filter((block) => block.kind !== "code");
    const [, label, text] = LABELLED.exec(heading.text) ?? [];
    const own = label && text ? field(label, [{ text, lines: heading.lines }, ...prose]) : field(name, prose);
    // Some houses put their fields under the first heading, whatever it is called, or under "Status".
    const inner = index === 0 || name === "status" ? labelledBlocks(page, prose) : [];
    return [...inner, { ...own, isSection: true }];
  });
  const shown = labelledBlocks(page, page.head.slice(0, LONGEST_HEAD));
  // What the page prints counts before an attribute, which its author may have forgotten.
  const isAttribute = ({ values }: Field): boolean => ATTRIBUTE.test(page.lines[(values[0]?.lines[0] ?? 0) - 1] ?? "");
  const labels = new Set(shown.map(({ label }) => label));
  const unshown = attributes.filter(({ label }) => !labels.has(label));
  return [...shown.filter((each) => !isAttribute(each)), ...shown.filter(isAttribute), ...sections, ...unshown];
}

function field(label: string, values: readonly Statement[]): Field {
  const words = label
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/\(s\)/g, "s")
    .replace(/[\s_-]+/g, " ");
  return {
    label: words.trim().toLowerCase(),
    values: values.map(({ text, lines }) => ({ text: text.trim(), lines })),
    isSection: false,
  };
}

function labelledBlocks(page: Page, blocks: readonly Block[]): Field[] {
  return blocks.flatMap((block, index) =>
    (headedByStatus(page, block, blocks[index - 1]) ?? piecesOf(page, block)).flatMap(({ text, lines }) => {
      const bold = /^\W*(?:\*\*|__)(status|state)(?:\*\*|__)\s+(?=\w)/i.test(page.lines[lines[0] - 1] ?? "");
      const [, label, value] = (bold && /^(\w+) (.+)/.exec(text)) || LABELLED.exec(text) || BARE_LABEL.exec(text) || [];
      if (!label || block.kind === "heading") return [];
      const below = valuesBelow(block, blocks.slice(index + 1, index + LONGEST_HEAD));
      return [field(label, value ? [{ text: value, lines }] : below)];
    }),
  );
}

/** A table of fields may open with "Status | Accepted", which markup takes for the names of its columns. */
function headedByStatus(
  page: Page,
  { kind, text, lines }: Block,
  previous: Block | undefined,
): Statement[] | undefined {
  const [, label, status = "", value] = (kind === "row" && ROW_UNDER_STATUS.exec(text)) || [];
  // Under "Status | Proposed by", the first column does hold statuses.
  if (!label || commonStatus(status) === "unknown" || /^rfc\b|\b(?:on|by|in|date)$/i.test(status)) return undefined;
  const own = { text: `${label.replace(/:$/, "")}: ${value}`, lines };
  if (previous?.kind === "row") return [own];
  const line = page.lines.slice(0, lines[0]).findLastIndex((above) => /\bstatus\b/i.test(above)) + 1;
  return [{ text: `Status: ${status}`, lines: [line, line] }, own];
}

/** A label on its own is followed by its values: a nested list, or one block without a label. */
function valuesBelow(label: Block, following: readonly Block[]): Block[] {
  const end = following.findIndex((block) => block.kind !== "item" || block.depth <= label.depth);
  const nested = following.slice(0, end < 0 ? undefined : end);
  if (nested.length > 0 || label.kind !== "paragraph") return nested;
  return following.slice(0, 1).filter(({ kind, text }) => kind === "paragraph" && !LABELLED.test(text));
}

/** One block may hold several fields: a line each, or side by side. */
function piecesOf(page: Page, { kind, text, lines: [first, last] }: Block): Statement[] {
  if (kind === "field") return [{ text, lines: [first, last] }];
  const starts = [{ offset: 0, line: first }];
  for (let line = first + 1; line <= Math.min(last, first + LONGEST_HEAD); line++) {
    const label = LINE_LABEL.exec(page.lines[line - 1] ?? "")?.[1];
    const offset = label ? text.indexOf(`${label}:`, starts.at(-1)?.offset) : -1;
    if (offset > (starts.at(-1)?.offset ?? 0)) starts.push({ offset, line });
  }
  if (kind === "code" && starts.length < 3) return [];
  return starts.flatMap(({ offset, line }, index) => {
    const next = starts[index + 1];
    const lines: Statement["lines"] = [line, next ? next.line - 1 : last];
    const pieces = text.slice(offset, next?.offset).trim().split(INLINE_BREAK);
    return pieces.map((piece) => ({ text: piece, lines }));
  });
}
