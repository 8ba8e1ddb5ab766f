import { groupBy, inBatches } from "../../../text/lists.ts";
import type { Dialect } from "../../dialect.ts";
import { ROWS_PER_STATEMENT } from "../../schema.ts";
import { mergeSegments } from "./merge.ts";
import type { OpenSegments } from "./open-segments.ts";
import type { SegmentContent } from "./segment.ts";
import { deleteSegment, insertSegment, type Listing, readSegment } from "./segment-rows.ts";

/** This many segments of a like size become one. */
const MERGED_AT_ONCE = 8;
/** A segment this large merges no further, so that rewriting one never holds the write lock for long. */
const FULL_SEGMENT = 2 ** 14;
/** Every search counts the removals, and every change reloads them. */
const MOST_REMOVALS = 8192;

type Segments = Listing["segments"];

/** Replaces segments with merged ones. The work is done outside the write lock, and any process may do it. */
export class Compaction {
  readonly #dialect: Dialect;
  readonly #open: OpenSegments;

  constructor(dialect: Dialect, open: OpenSegments) {
    this.#dialect = dialect;
    this.#open = open;
  }

  /** Keeps segments and removals few. */
  tidy(): Promise<void> {
    return this.#mergeWhile(async (listing) => {
      if (listing.removals > MOST_REMOVALS) return this.#mostRemoved(listing, await this.#open.removed(listing));
      const small = listing.segments.filter(({ passage_count }) => passage_count < FULL_SEGMENT);
      const levels = groupBy(small, ({ era, passage_count }) => `${era}:${levelOf(passage_count)}`);
      return [...levels.values()].find((level) => level.length >= MERGED_AT_ONCE)?.slice(0, MERGED_AT_ONCE) ?? [];
    });
  }

  /** Afterwards no segment holds a passage that had been removed when this began. */
  async dropRemoved(): Promise<void> {
    const removed = await this.#open.listed((listing) => this.#open.removed(listing));
    await this.#mergeWhile((listing) => this.#mostRemoved(listing, removed));
  }

  async #mergeWhile(choose: (listing: Listing) => Promise<Segments>): Promise<void> {
    const mergeOnce = async (listing: Listing): Promise<boolean> => this.#merge(await choose(listing), listing);
    while (await this.#open.listed(mergeOnce));
  }

  async #mostRemoved({ segments }: Listing, removed: ReadonlySet<number>): Promise<Segments> {
    let [chosen, most]: [Segments, number] = [[], 0];
    for (const segment of removed.size > 0 ? segments : []) {
      let count = 0;
      for (const id of (await this.#open.header(segment.id)).ids) if (removed.has(id)) count += 1;
      if (count > most) [chosen, most] = [[segment], count];
    }
    return chosen;
  }

  /** False when there is nothing to merge. */
  async #merge(segments: Segments, listing: Listing): Promise<boolean> {
    const [first] = segments;
    if (!first) return false;
    const contents: SegmentContent[] = [];
    for (const { id } of segments) contents.push(await readSegment(this.#dialect.db, id));
    const removed = await this.#open.removed(listing);
    const merged = await mergeSegments(contents, removed);
    const dropped = contents.flatMap(({ header }) => [...header.ids.filter((id) => removed.has(id))]);
    await this.#dialect.write(async (tx) => {
      // In the order of their ids, so that of two processes with the same plan one waits and then finds them gone.
      for (const { id } of segments) await deleteSegment(tx, id);
      await insertSegment(tx, first.era, merged);
      for (const batch of inBatches(dropped, ROWS_PER_STATEMENT))
        await tx.deleteFrom("index_removals").where("passage_id", "in", batch).execute();
    });
    return true;
  }
}

function levelOf(passages: number): number {
  return Math.floor(Math.log2(FULL_SEGMENT / passages) / Math.log2(MERGED_AT_ONCE));
}
