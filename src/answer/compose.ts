import type { Models } from "../models/index.ts";
import type { Findings } from "../search/index.ts";
import type { Excerpt } from "./claims.ts";
import { unitsOf } from "./units.ts";

interface Means {
  find(query: string): Promise<Findings>;
  models: Models;
  signal: AbortSignal;
}

export async function composeAnswer(
  _question: string,
  { hits, lanes }: Findings,
  _means: Means,
): Promise<{ excerpts: Excerpt[]; lanes: Findings["lanes"] }> {
  return {
    excerpts: hits
      .slice(0, 1)
      .flatMap(unitsOf)
      .map((u) => ({ hit: u.hit, lines: u.block.lines, text: u.text })),
    lanes,
  };
}
