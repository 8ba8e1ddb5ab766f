import { groupBy } from "../../src/text/lists.ts";
import type { FoundLink } from "./adapters/adapter.ts";

export const NO_LINK = "(none)";

export interface LinkAccuracy {
  types: { type: string; gold: number; found: number; precision: number; recall: number }[];
  /** Counts by the answer key's type, then by the type found between the same two pages. */
  confusion: Record<string, Record<string, number>>;
}

/** Scores the types that the answer key has; it says nothing of others. */
export function linkAccuracy(gold: readonly FoundLink[], all: readonly FoundLink[]): LinkAccuracy {
  const names = [...new Set(gold.map(({ type }) => type))].sort();
  const found = all.filter(({ type }) => names.includes(type));
  const pairOf = ({ subject, object }: FoundLink): string => `${subject} ${object}`;
  const [goldPairs, foundPairs] = [groupBy(gold, pairOf), groupBy(found, pairOf)];
  const confusion: LinkAccuracy["confusion"] = Object.fromEntries([...names, NO_LINK].map((name) => [name, {}]));
  const count = (wanted: string, got: string): void => {
    const row = confusion[wanted];
    if (row) row[got] = (row[got] ?? 0) + 1;
  };
  for (const pair of new Set([...goldPairs.keys(), ...foundPairs.keys()])) {
    const wanted = goldPairs.get(pair)?.map(({ type }) => type) ?? [];
    const got = foundPairs.get(pair)?.map(({ type }) => type) ?? [];
    const surplus = got.filter((type) => !wanted.includes(type));
    for (const type of wanted) count(type, got.includes(type) ? type : (surplus.shift() ?? NO_LINK));
    for (const type of surplus) count(NO_LINK, type);
  }
  const types = names.map((type) => {
    const size = (links: readonly FoundLink[]): number => links.filter((link) => link.type === type).length;
    const right = confusion[type]?.[type] ?? 0;
    return {
      type,
      gold: size(gold),
      found: size(found),
      precision: right / (size(found) || 1),
      recall: right / size(gold),
    };
  });
  return { types, confusion };
}
