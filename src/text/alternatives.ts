/**
 * A pattern that matches wherever one of these does, though not always the same one first. It branches letter by letter,
 * which is several times faster than trying hundreds of words in turn. The patterns must capture nothing.
 */
export function branching(patterns: readonly string[]): string {
  const byLetter = new Map<string, string[]>();
  const others: string[] = [];
  for (const option of new Set(patterns.flatMap(optionsOf))) {
    if (!/^[a-z](?![?*+{])/.test(option)) others.push(option);
    else byLetter.set(option.charAt(0), [...(byLetter.get(option.charAt(0)) ?? []), option.slice(1)]);
  }
  const branches = [...byLetter].map(([letter, rests]) => letter + (rests.length > 1 ? branching(rests) : rests[0]));
  return `(?:${[...branches, ...others].join("|")})`;
}

/** A pattern's alternatives, with any group that opens one multiplied out. */
function optionsOf(pattern: string): string[] {
  if (!/[|(]/.test(pattern)) return [pattern];
  const options: string[] = [];
  let start = 0;
  let depth = 0;
  let firstGroupEnd: number | undefined;
  const close = (end: number): void => {
    const rest = pattern.slice(firstGroupEnd, end);
    if (firstGroupEnd === undefined || !pattern.startsWith("(?:", start) || /^[?*+{]/.test(rest))
      options.push(pattern.slice(start, end));
    else for (const opening of optionsOf(pattern.slice(start + 3, firstGroupEnd - 1))) options.push(opening + rest);
    [start, firstGroupEnd] = [end + 1, undefined];
  };
  for (const { 0: sign, index } of pattern.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|[()|]/g)) {
    if (sign === "(") depth++;
    else if (sign === ")" && --depth === 0) firstGroupEnd ??= index + 1;
    else if (sign === "|" && depth === 0) close(index);
  }
  close(pattern.length);
  return options;
}
