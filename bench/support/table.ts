/** A Markdown table, ready for the docs. */
export function table(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const line = (cells: readonly (string | number)[]): string => `| ${cells.join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

/** Each figure with its ratio to the one before. */
export function withGrowth(figures: readonly number[]): string[] {
  return figures.map((figure, at) => {
    const earlier = figures[at - 1];
    return figure.toFixed(figure < 10 ? 1 : 0) + (earlier ? ` (${(figure / earlier).toFixed(1)}x)` : "");
  });
}
