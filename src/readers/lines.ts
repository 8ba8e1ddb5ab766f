/** Readable text that still has the source's line breaks, and the line on which it starts. */
export interface Run {
  line: number;
  text: string;
}

export function countBreaks(text: string): number {
  let breaks = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) breaks++;
  return breaks;
}

/** Puts the line breaks that a replacement would lose after it, so that what follows stays on its line. */
export function keepBreaks(source: string, replacement: string): string {
  return replacement + "\n".repeat(Math.max(0, countBreaks(source) - countBreaks(replacement)));
}

/** Joins runs that are in source order, each on its own line. */
export function joinRuns(runs: Run[], separator = ""): Run {
  const first = runs[0]?.line ?? 1;
  let line = first;
  let text = "";
  for (const [index, run] of runs.entries()) {
    text += (index > 0 ? separator : "") + "\n".repeat(Math.max(0, run.line - line)) + run.text;
    line = Math.max(line, run.line) + countBreaks(run.text);
  }
  return { line: first, text };
}

export function trimRun({ line, text }: Run): Run {
  const rest = text.trimStart();
  return { line: line + countBreaks(text.slice(0, text.length - rest.length)), text: rest.trimEnd() };
}

/** How many of the ascending `values` are at most `limit`. */
export function countUpTo(values: number[], limit: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The offset at which each line after the first starts. */
export function lineStartsOf(text: string): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

/** The width of a line's leading spaces. */
export function indentOf(line: string): number {
  let width = 0;
  while (line.charCodeAt(width) === 32) width++;
  return width;
}

/** A text's lines without trailing white space, and with the tabs that indent them expanded to eight columns. */
export function sourceLines(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trimEnd());
  if (!text.includes("\t")) return lines;
  const widthOf = (margin: string): number =>
    [...margin].reduce((width, char) => (char === "\t" ? width + 8 - (width % 8) : width + 1), 0);
  return lines.map((line) => line.replace(/^[ \t]+/, (margin) => " ".repeat(widthOf(margin))));
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Escapes and binary formats can give NUL and half a surrogate pair, which PostgreSQL refuses. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Cs}]/gu, "");
}
