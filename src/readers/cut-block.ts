import type { Block } from "../text/outline.ts";
import { sentenceEnds } from "../text/sentences.ts";
import type { TracedBlock } from "./block-list.ts";
import { countUpTo, lineStartsOf } from "./lines.ts";

export interface Limits {
  targetChars: number;
  maxChars: number;
  maxLines: number;
}

/** Cuts a block that exceeds the limits at sentences (code at lines), or at words where there are none. */
export function cutBlock(traced: TracedBlock, limits: Limits): Block[] {
  const { text, kind, lines } = traced;
  const [first, last] = lines;
  if (text.length <= limits.maxChars && last - first < limits.maxLines) return [traced];

  const { lineStarts, ...block } = traced;
  const starts = kind === "code" ? lineStartsOf(text) : (lineStarts ?? []);
  const knowsLines = starts.length === last - first;
  const stops = kind === "code" ? starts : sentenceEnds(text);
  const pieces: Block[] = [];
  let start = 0;
  while (start < text.length) {
    const lineLimit = knowsLines ? starts[countUpTo(starts, start) + limits.maxLines - 1] : undefined;
    const end = endOfPiece(text, start, Math.min(start + limits.maxChars, lineLimit ?? Infinity), stops, limits);
    const piece = text.slice(start, end).trimEnd();
    const indent = piece.length - piece.trimStart().length;
    const from = start + (kind === "code" ? piece.lastIndexOf("\n", indent) + 1 : indent);
    const to = start + piece.length;
    if (piece) {
      pieces.push({
        ...block,
        ...(pieces.length > 0 && block.defines && { defines: [] }),
        ...(pieces.length > 0 && block.startsPassage && { startsPassage: false }),
        text: text.slice(from, to),
        lines: knowsLines ? [first + countUpTo(starts, from), first + countUpTo(starts, to - 1)] : lines,
      });
    }
    start = end;
  }
  return pieces;
}

function endOfPiece(text: string, start: number, limit: number, stops: number[], { targetChars }: Limits): number {
  if (text.length <= limit) return text.length;
  const target = Math.min(start + targetChars, limit);
  const index = countUpTo(stops, target);
  const before = stops[index - 1] ?? 0;
  const after = stops[index] ?? Infinity;
  if (before - start >= (target - start) / 2) return before;
  if (after <= limit) return after;
  if (before > start) return before;
  const window = text.slice(start, target);
  const clause = Math.max(window.lastIndexOf("; "), window.lastIndexOf(", "));
  const space = clause > window.length / 2 ? clause + 1 : window.lastIndexOf(" ");
  if (space > 0) return start + space;
  const splitsPair = (text.codePointAt(target - 1) ?? 0) > 0xffff;
  return splitsPair ? target + 1 : target;
}
