import { countBreaks, type Run } from "./lines.ts";

/** The cells of comma-separated text written inside a document, each with its line. */
export function csvRows({ text, line }: Run): Run[][] {
  const rows: Run[][] = [[]];
  for (const [written, quoted, plain, separator] of text.matchAll(
    /(?: *"((?:[^"]|""){0,5000})" *|([^,\n]*))(,|\n|$)/g,
  )) {
    rows.at(-1)?.push({ line, text: quoted?.replaceAll('""', '"') ?? plain ?? "" });
    if (separator === "\n") rows.push([]);
    line += countBreaks(written);
  }
  return rows.filter((cells) => cells.some((cell) => cell.text.trim()));
}
