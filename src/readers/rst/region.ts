import { indentOf, type Run } from "../lines.ts";

/** Consecutive source lines with their common indentation removed. */
export interface Region {
  /** The number of the first line. */
  line: number;
  lines: string[];
}

export function sliceRegion({ line, lines }: Region, start: number, end?: number): Region {
  return { line: line + start, lines: lines.slice(start, end) };
}

export function runOf({ line, lines }: Region): Run {
  return { line, text: lines.join("\n") };
}

/** The index of the first line from `start` that is empty, or the number of lines. */
export function nextEmpty(lines: string[], start: number): number {
  const end = lines.indexOf("", start);
  return end < 0 ? lines.length : end;
}

export function nextFilled(lines: string[], start: number): number {
  let end = start;
  while (lines[end] === "") end++;
  return end;
}

/** The indented lines from `start` on. */
export function indentedFrom(region: Region, start: number, mostIndent = Infinity): Region {
  const { lines } = region;
  let end = start;
  while (lines[end] === "" || lines[end]?.startsWith(" ")) end++;
  return dedent(sliceRegion(region, start, end), mostIndent);
}

function dedent({ line, lines }: Region, most: number): Region {
  const margin = lines.reduce((least, text) => (text ? Math.min(least, indentOf(text)) : least), most);
  return { line, lines: lines.map((text) => text.slice(margin)) };
}

/** What follows a marker on its line, and the indented lines that belong to it. */
export function bodyAfter(region: Region, at: number, markerWidth: number, mostIndent = Infinity): Region {
  const rest = indentedFrom(region, at + 1, mostIndent);
  return { line: region.line + at, lines: [region.lines[at]?.slice(markerWidth).trimStart() ?? "", ...rest.lines] };
}
