import type { ReadDb } from "../../schema.ts";
import { damagedIndex } from "../packed-arrays.ts";
import { Shortlist } from "../shortlist.ts";
import type { Selection } from "./open-segments.ts";
import { hashTerm, PostingsCursor } from "./postings.ts";
import { blockFor } from "./segment.ts";
import { blockId, readBlocks } from "./segment-rows.ts";

const SATURATION = 1.2;
const LENGTH_NORMALISATION = 0.75;

/** Exact BM25, best first. Its statistics count only what is selected, so hidden documents cannot move the ranking. */
export async function rankByBm25(
  db: ReadDb,
  selections: readonly Selection[],
  terms: readonly string[],
  limit: number,
): Promise<{ id: number; score: number }[]> {
  const lists = await findLists(db, selections, terms.map(hashTerm));
  const passages = selections.reduce((sum, selection) => sum + selection.passages, 0);
  const averageLength = selections.reduce((sum, selection) => sum + selection.terms, 0) / passages || 1;
  const rarities = terms.map((_, term) => {
    const holders = lists.reduce((sum, { selection, cursors }) => sum + countSelected(selection, cursors[term]), 0);
    return Math.log(1 + (passages - holders + 0.5) / (holders + 0.5));
  });

  const best = new Shortlist(limit);
  const scores = new Float64Array(selections.reduce((most, { owners }) => Math.max(most, owners.length), 0));
  for (const { selection, cursors } of lists) {
    const { header, owners, scope } = selection;
    const matched: number[] = [];
    for (const [term, cursor] of cursors.entries()) {
      const rarity = rarities[term] ?? 0;
      cursor?.rewind();
      while (cursor?.nextPosting()) {
        const { position, frequency } = cursor;
        if (!scope.has(owners[position] ?? 0)) continue;
        const length = header.lengths[position] ?? 0;
        const lengthFactor = 1 - LENGTH_NORMALISATION + (LENGTH_NORMALISATION * length) / averageLength;
        const score = scores[position] ?? 0;
        if (score === 0) matched.push(position);
        scores[position] = score + (rarity * frequency * (SATURATION + 1)) / (frequency + SATURATION * lengthFactor);
      }
    }
    for (const position of matched) {
      best.offer(scores[position] ?? 0, header.ids[position] ?? 0);
      scores[position] = 0;
    }
  }
  return best.ranked();
}

/** For each segment, a cursor at each term that it holds. */
async function findLists(
  db: ReadDb,
  selections: readonly Selection[],
  terms: readonly number[],
): Promise<{ selection: Selection; cursors: (PostingsCursor | undefined)[] }[]> {
  const blockIdOf = ({ segmentId, header }: Selection, term: number): number | undefined => {
    const block = blockFor(header, term);
    return block < 0 ? undefined : blockId(segmentId, block);
  };
  const wanted = selections.flatMap((selection) => terms.flatMap((term) => blockIdOf(selection, term) ?? []));
  const blocks = await readBlocks(db, new Set(wanted));
  return selections.map((selection) => ({
    selection,
    cursors: terms.map((term) => {
      const block = blocks.get(blockIdOf(selection, term) ?? -1);
      const cursor = new PostingsCursor(block ? [block] : []);
      // A block that was blanked or overwritten would otherwise pass for one that lacks the term.
      if (block && cursor.term !== selection.header.firstTerms[blockFor(selection.header, term)]) throw damagedIndex();
      while (cursor.term < term) cursor.nextTerm();
      return cursor.term === term ? cursor : undefined;
    }),
  }));
}

function countSelected({ owners, scope }: Selection, cursor: PostingsCursor | undefined): number {
  let count = 0;
  while (cursor?.nextPosting()) if (scope.has(owners[cursor.position] ?? 0)) count += 1;
  return count;
}
