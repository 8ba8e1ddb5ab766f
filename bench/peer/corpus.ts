import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../../src/text/random.ts";
import { topicWordsOf } from "../../src/text/terms.ts";

/** Onrecord trusts a file's time only once it is two seconds old. */
const SETTLING_MS = 2500;

/** Copies the first files that both tools read as text, and returns their new places. */
export async function copyCorpus(from: string, to: string, most: number): Promise<string[]> {
  const paths = readdirSync(from, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(?:md|rst|txt)$/.test(path))
    .sort()
    .slice(0, most);
  if (paths.length === 0) throw new Error(`${from} holds no .md, .rst or .txt file.`);
  for (const path of paths) cpSync(join(from, path), join(to, path));
  await sleep(SETTLING_MS);
  return paths.map((path) => join(to, path));
}

/** Distinct queries of two to four words, each from one line of prose, since qmd needs every word to match. */
export function drawQueries(files: readonly string[], count: number): string[] {
  const random = new Random(1);
  const queries = new Set<string>();
  for (let draws = 0; queries.size < count; draws++) {
    if (draws > count * 100) throw new Error("The corpus has too little prose to draw the queries from.");
    const lines = readFileSync(random.pick(files), "utf8").match(/^[A-Za-z][A-Za-z ,.]{50,}$/gm);
    const words = topicWordsOf(lines ? random.pick(lines) : "").filter((word) => /^[a-z]{4,}$/.test(word));
    if (words.length >= 2) queries.add(words.slice(0, 2 + random.below(3)).join(" "));
  }
  return [...queries];
}
