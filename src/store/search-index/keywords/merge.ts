import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { PostingsCursor, PostingsWriter } from "./postings.ts";
import type { SegmentContent } from "./segment.ts";

const TERMS_PER_TURN = 20_000;

/** One segment with the passages of them all, less the removed ones. */
export async function mergeSegments(
  segments: readonly SegmentContent[],
  removed: ReadonlySet<number>,
): Promise<SegmentContent> {
  let count = 0;
  const sources = segments.map(({ header, blocks }) => ({
    header,
    cursor: new PostingsCursor(blocks),
    newPositions: Int32Array.from(header.ids, (id) => (removed.has(id) ? -1 : count++)),
  }));

  const writer = new PostingsWriter(count);
  for (let done = 1; ; done++) {
    let term = Number.POSITIVE_INFINITY;
    for (const { cursor } of sources) if (cursor.term < term) term = cursor.term;
    if (term === Number.POSITIVE_INFINITY) break;
    for (const { cursor, newPositions } of sources) {
      if (cursor.term !== term) continue;
      while (cursor.nextPosting()) {
        const position = newPositions[cursor.position] ?? -1;
        if (position >= 0) writer.add(position, cursor.frequency);
      }
      cursor.nextTerm();
    }
    writer.endTerm(term);
    if (done % TERMS_PER_TURN === 0) await yieldToEventLoop();
  }

  const { blocks, firstTerms } = writer.finish();
  const header = {
    ids: new Float64Array(count),
    vectorKeys: new Float64Array(count),
    owners: new Uint32Array(count),
    lengths: new Uint32Array(count),
    firstTerms,
  };
  for (const column of ["ids", "vectorKeys", "owners", "lengths"] as const) {
    const merged = header[column];
    for (const { header: source, newPositions } of sources) {
      source[column].forEach((value, old) => {
        const position = newPositions[old] ?? -1;
        if (position >= 0) merged[position] = value;
      });
    }
  }
  return { header, blocks };
}
