/** Runs a sticky or global pattern from `index`. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Where a sticky pattern that starts at `index` ends; `index` itself when it does not match. */
export function skip(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : index;
}

const LINE_CONTENT = /[^\r\n]*/y;

export function lineEnd(text: string, index: number): number {
  return skip(LINE_CONTENT, text, index);
}

/** The part of a line before `index`, cut short so that one huge line cannot make a scan quadratic. */
export function lineBefore(text: string, index: number): string {
  const window = text.slice(Math.max(0, index - 100), index);
  return window.slice(Math.max(window.lastIndexOf("\n"), window.lastIndexOf("\r")) + 1);
}
