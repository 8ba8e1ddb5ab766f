import { hashVectorKey } from "../hash.ts";
import { packArrays, unpackArrays } from "../packed-arrays.ts";
import { hashTerm, PostingsWriter } from "./postings.ts";

/** While a segment is built, a position shares 64 bits with its term's hash. */
export const MOST_BUILT_AT_ONCE = 2 ** 14;

export interface IndexedPassage {
  id: number;
  /** Its document, or for a past passage its version. */
  owner: number;
  vectorKey: string;
  terms: readonly string[];
}

/** All that a search needs of a segment's passages, by their position in it, and where to find a term. */
export interface SegmentHeader {
  ids: Float64Array;
  vectorKeys: Float64Array;
  owners: Uint32Array;
  lengths: Uint32Array;
  firstTerms: Float64Array;
}

export interface SegmentContent {
  header: SegmentHeader;
  blocks: Buffer[];
}

export function encodeHeader({ ids, vectorKeys, owners, lengths, firstTerms }: SegmentHeader): Buffer {
  return packArrays([ids, vectorKeys, owners, lengths, firstTerms]);
}

export function decodeHeader(stored: Buffer): SegmentHeader {
  const next = unpackArrays(stored);
  return {
    ids: next(Float64Array),
    vectorKeys: next(Float64Array),
    owners: next(Uint32Array),
    lengths: next(Uint32Array),
    firstTerms: next(Float64Array),
  };
}

export function buildSegment(passages: readonly IndexedPassage[]): SegmentContent {
  const lengths = Uint32Array.from(passages, ({ terms }) => terms.length);
  // One native sort of (term, position) pairs groups them, with no object for each term.
  const pairs = new BigUint64Array(lengths.reduce((sum, length) => sum + length, 0));
  const halves = new Uint32Array(pairs.buffer);
  let at = 0;
  for (const [position, { terms }] of passages.entries()) {
    for (const term of terms) {
      const hash = hashTerm(term);
      halves[at++] = (hash << 16) | position;
      halves[at++] = hash / 2 ** 16;
    }
  }
  pairs.sort();

  const writer = new PostingsWriter(passages.length);
  let frequency = 0;
  for (at = 0; at < halves.length; at += 2) {
    const [low, high] = [halves[at] ?? 0, halves[at + 1] ?? 0];
    const [nextLow, nextHigh] = [halves[at + 2] ?? 0, halves[at + 3]];
    frequency += 1;
    if (nextHigh === high && nextLow === low) continue;
    writer.add(low & 0xffff, frequency);
    frequency = 0;
    if (nextHigh !== high || nextLow >>> 16 !== low >>> 16) writer.endTerm(high * 2 ** 16 + (low >>> 16));
  }
  const { blocks, firstTerms } = writer.finish();
  return {
    blocks,
    header: {
      ids: Float64Array.from(passages, ({ id }) => id),
      vectorKeys: Float64Array.from(passages, ({ vectorKey }) => hashVectorKey(vectorKey)),
      owners: Uint32Array.from(passages, ({ owner }) => owner),
      lengths,
      firstTerms,
    },
  };
}

/** The number of the only block that can hold the term, or -1. */
export function blockFor({ firstTerms }: SegmentHeader, term: number): number {
  let [low, high] = [0, firstTerms.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((firstTerms[middle] ?? 0) <= term) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
