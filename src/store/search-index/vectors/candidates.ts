import type { Selection } from "../keywords/open-segments.ts";
import { Shortlist } from "../shortlist.ts";
import type { OpenVectors } from "./open-vectors.ts";
import { countUnlike, productWithSigns, sumsByByte, wordsFor } from "./signs.ts";
import { VECTORS_PER_BLOCK, type VectorBlock } from "./vector-block.ts";

/** How many passages get a closer estimate, for each that is then scored exactly. */
const ESTIMATED_PER_CANDIDATE = 8;

export interface Candidate {
  passageId: number;
  vectorId: number;
}

/** The query as seen from one block's centre. */
interface Aim {
  block: VectorBlock;
  towardsCentre: number;
  norm: number;
  signs: Int32Array;
}

/**
 * The selected passages whose vectors may be nearest: `wanted` from the blocks, and all that are loose. Counting the
 * signs that differ from the query's makes a long list, and the query's own numbers against the signs a short one.
 */
export function findCandidates(
  vectors: OpenVectors,
  selections: readonly Selection[],
  query: Float32Array,
  wanted: number,
): Candidate[] {
  const aims = new Map<number, Aim>();
  const aimAt = (slot: number): Aim => {
    const number = Math.floor(slot / VECTORS_PER_BLOCK);
    const aim = aims.get(number) ?? aimFrom(vectors.blocks[number], query);
    aims.set(number, aim);
    return aim;
  };
  const cosines = Float32Array.from({ length: query.length + 1 }, (_, unlike) =>
    Math.cos((Math.PI * unlike) / query.length),
  );

  const loose: Candidate[] = [];
  const long = new Shortlist(ESTIMATED_PER_CANDIDATE * wanted);
  for (const { header, ranges } of selections) {
    const slots = vectors.slotsOf(header);
    for (let range = 0; range < ranges.length; range += 2) {
      const end = ranges[range + 1] ?? 0;
      for (let position = ranges[range] ?? 0; position < end; ) {
        const slot = slots[position] ?? -1;
        if (slot >= 0) {
          position = scanBlock(aimAt(slot), cosines, slots, header.ids, position, end, long);
          continue;
        }
        const vectorId = vectors.loose.get(header.vectorKeys[position] ?? 0);
        if (vectorId !== undefined) loose.push({ passageId: header.ids[position] ?? 0, vectorId });
        position += 1;
      }
    }
  }

  const short = new Shortlist(wanted);
  const listed = long.kept();
  const sums = sumsByByte(query);
  for (const { id, tag: slot } of listed)
    short.offer(listed.length > wanted ? estimate(aimAt(slot), slot % VECTORS_PER_BLOCK, sums) : 0, id, slot);
  const packed = short.kept().map(({ id, tag: slot }) => ({
    passageId: id,
    vectorId: aimAt(slot).block.vectorIds[slot % VECTORS_PER_BLOCK] ?? 0,
  }));
  return packed.concat(loose);
}

function aimFrom(block: VectorBlock | undefined, query: Float32Array): Aim {
  if (!block) throw new Error("A slot points at a block that is gone.");
  const { centre } = block;
  const signs = new Int32Array(wordsFor(centre.length));
  let towardsCentre = 0;
  let squares = 0;
  for (let first = 0; first < centre.length; first += 32) {
    let word = 0;
    for (let at = first, end = Math.min(first + 32, centre.length); at < end; at++) {
      const own = query[at] ?? 0;
      const middle = centre[at] ?? 0;
      towardsCentre += own * middle;
      squares += (own - middle) * (own - middle);
      word |= Number(own > middle) << at;
    }
    signs[first >>> 5] = word;
  }
  return { block, signs, towardsCentre, norm: Math.sqrt(squares) };
}

/** Offers passages from `start` for as long as their vectors lie in one block, and returns where it stopped. */
function scanBlock(
  { block, signs: aimed, towardsCentre, norm }: Aim,
  cosines: Float32Array,
  slots: Int32Array,
  ids: Float64Array,
  start: number,
  end: number,
  list: Shortlist,
): number {
  const { signs, alongCentre, norms } = block;
  const words = aimed.length;
  const firstSlot = Math.floor((slots[start] ?? 0) / VECTORS_PER_BLOCK) * VECTORS_PER_BLOCK;
  const { lowestScore } = list;
  for (let position = start; position < end; position++) {
    const entry = ((slots[position] ?? -1) - firstSlot) | 0;
    if (entry < 0 || entry >= VECTORS_PER_BLOCK) return position;
    const unlike = countUnlike(signs, (entry * words) | 0, aimed);
    const score = towardsCentre + (alongCentre[entry] ?? 0) + norm * (norms[entry] ?? 0) * (cosines[unlike] ?? 0);
    if (score >= lowestScore) list.offer(score, ids[position] ?? 0, firstSlot + entry);
  }
  return end;
}

function estimate({ block, towardsCentre, signs: { length: words } }: Aim, entry: number, sums: Float32Array): number {
  const withSigns = productWithSigns(sums, block.signs, entry * words) - (block.signsAlongCentre[entry] ?? 0);
  return towardsCentre + (block.alongCentre[entry] ?? 0) + (block.scales[entry] ?? 0) * withSigns;
}
