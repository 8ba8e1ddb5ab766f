import type { Models } from "../models/index.ts";
import type { Hit, LaneStatus } from "../search/index.ts";
import type { Excerpt } from "./claims.ts";
import { unitsOf } from "./units.ts";

interface Means {
  find(query: string, limit: number): Promise<{ hits: Hit[]; lanes: Record<string, LaneStatus> }>;
  models: Models;
  signal: AbortSignal;
}

export async function composeAnswer(
  question: string,
  { find }: Means,
): Promise<{ excerpts: Excerpt[]; closest: Hit[]; lanes: Record<string, LaneStatus> }> {
  const { hits, lanes } = await find(question, 5);
  return {
    excerpts: hits
      .slice(0, 1)
      .flatMap(unitsOf)
      .map((u) => ({ hit: u.hit, lines: u.block.lines, text: u.text })),
    closest: hits,
    lanes,
  };
}
