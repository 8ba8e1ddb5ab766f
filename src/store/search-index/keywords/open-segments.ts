import type { ReadDb } from "../../schema.ts";
import type { IdSet } from "../id-set.ts";
import { damagedIndex } from "../packed-arrays.ts";
import type { Owners } from "../scopes.ts";
import type { SegmentHeader } from "./segment.ts";
import { type Listing, listSegments, MissingRow, readHeader, readRemovals } from "./segment-rows.ts";

/** The part of a segment that is in a scope. */
export interface Selection {
  segmentId: number;
  header: SegmentHeader;
  /** A passage is selected when `scope` has its entry here. A removed one has 0. */
  owners: Uint32Array;
  scope: IdSet;
  /** The selected positions, as pairs of a start and an end. */
  ranges: number[];
  passages: number;
  terms: number;
}

/** Passages with one owner lie together, so a scope is applied to each run of them. */
interface Runs {
  removed: ReadonlySet<number>;
  owners: Uint32Array;
  ends: Uint32Array;
  terms: Uint32Array;
}

/** The segments' headers, held in memory and checked against the database on each use. */
export class OpenSegments {
  readonly #db: ReadDb;
  readonly #headers = new Map<number, Promise<SegmentHeader>>();
  readonly #runs = new WeakMap<SegmentHeader, Runs>();
  #removals: { signature: string; ids: ReadonlySet<number> } = { signature: "", ids: new Set() };

  constructor(db: ReadDb) {
    this.#db = db;
  }

  /** Starts again if a merge takes a segment away under `work`. */
  async listed<T>(work: (listing: Listing) => Promise<T>): Promise<T> {
    for (let failedWith: string | undefined; ; ) {
      const listing = await listSegments(this.#db);
      if (listing.signature === failedWith) throw damagedIndex();
      try {
        return await work(listing);
      } catch (error) {
        if (!(error instanceof MissingRow)) throw error;
        failedWith = listing.signature;
      }
    }
  }

  selected<T>(scope: Owners, work: (selections: Selection[]) => Promise<T>): Promise<T> {
    return this.listed(async (listing) => {
      const current = new Set(listing.segments.map(({ id }) => id));
      for (const id of this.#headers.keys()) if (!current.has(id)) this.#headers.delete(id);
      const removed = await this.removed(listing);
      const selections: Selection[] = [];
      for (const { id, era } of listing.segments) {
        const owners = scope[era];
        if (owners) selections.push(this.#select(id, await this.header(id), removed, owners));
      }
      return work(selections.filter(({ passages }) => passages > 0));
    });
  }

  header(id: number): Promise<SegmentHeader> {
    let header = this.#headers.get(id);
    if (!header) {
      header = readHeader(this.#db, id);
      this.#headers.set(id, header);
      header.catch(() => this.#headers.delete(id));
    }
    return header;
  }

  async removed({ signature, removals }: Listing): Promise<ReadonlySet<number>> {
    const earlier = this.#removals;
    if (earlier.signature === signature) return earlier.ids;
    const read = removals > 0 ? await readRemovals(this.#db) : new Set<number>();
    // The same set keeps each segment's runs.
    const ids = read.size === earlier.ids.size && [...read].every((id) => earlier.ids.has(id)) ? earlier.ids : read;
    this.#removals = { signature, ids };
    return ids;
  }

  #select(segmentId: number, header: SegmentHeader, removed: ReadonlySet<number>, scope: IdSet): Selection {
    let runs = this.#runs.get(header);
    if (runs?.removed !== removed) {
      runs = runsOf(header, removed, runs);
      this.#runs.set(header, runs);
    }
    const { owners, ends } = runs;
    const ranges: number[] = [];
    let [passages, terms, start] = [0, 0, 0];
    for (let run = 0; run < ends.length; run++) {
      const end = ends[run] ?? 0;
      if (scope.has(owners[start] ?? 0)) {
        if (ranges.at(-1) === start) ranges[ranges.length - 1] = end;
        else ranges.push(start, end);
        passages += end - start;
        terms += runs.terms[run] ?? 0;
      }
      start = end;
    }
    return { segmentId, header, owners, scope, ranges, passages, terms };
  }
}

function runsOf(header: SegmentHeader, removed: ReadonlySet<number>, earlier: Runs | undefined): Runs {
  const { ids, lengths } = header;
  const isWhole = removed.size === 0 || !ids.some((id) => removed.has(id));
  if (isWhole && earlier?.owners === header.owners) return { ...earlier, removed };
  const owners = isWhole ? header.owners : header.owners.map((owner, at) => (removed.has(ids[at] ?? 0) ? 0 : owner));
  const [ends, terms]: [number[], number[]] = [[], []];
  let sum = 0;
  for (let position = 0; position < owners.length; position++) {
    sum += lengths[position] ?? 0;
    if (owners[position + 1] === owners[position]) continue;
    ends.push(position + 1);
    terms.push(sum);
    sum = 0;
  }
  return { removed, owners, ends: Uint32Array.from(ends), terms: Uint32Array.from(terms) };
}
