import type { LineRange } from "./outline.ts";

export interface Place {
  source: string;
  path: string;
  lines: LineRange;
}

export function formatCitation({ source, path, lines }: Place): string {
  return `${source}:${path}#L${lines[0]}-L${lines[1]}`;
}

/** Reads `source:path`, with or without `#L3-L9` or `#L3`. */
export function parseCitation(citation: string): (Omit<Place, "lines"> & { lines?: LineRange }) | undefined {
  const [, source, path, first, last] = /^([^:]+):(.+?)(?:#L(\d+)(?:-L?(\d+))?)?$/s.exec(citation) ?? [];
  if (!source || !path) return undefined;
  return first ? { source, path, lines: [Number(first), Number(last ?? first)] } : { source, path };
}
