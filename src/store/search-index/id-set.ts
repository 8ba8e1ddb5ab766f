import { type Expression, type RawBuilder, sql } from "kysely";

/** Positive ids, a bit for each. */
export class IdSet {
  readonly #bits: Uint8Array;

  /** `earlier`, without the ids in `removed`, and then with those in `added`. */
  constructor(added: readonly number[], earlier?: IdSet, removed: readonly number[] = []) {
    const kept = earlier ? earlier.#bits : new Uint8Array();
    const bits = new Uint8Array(added.reduce((length, id) => Math.max(length, (id >>> 3) + 1), kept.length));
    bits.set(kept);
    for (const id of removed) bits[id >>> 3] = (bits[id >>> 3] ?? 0) & ~(1 << (id & 7));
    for (const id of added) bits[id >>> 3] = (bits[id >>> 3] ?? 0) | (1 << (id & 7));
    this.#bits = bits;
  }

  has(id: number): boolean {
    const at = id >>> 3;
    return at < this.#bits.length && ((this.#bits[at] ?? 0) & (1 << (id & 7))) !== 0;
  }
}

/** Many ids as one value, which both drivers hand over several times faster than as rows. */
export function joinedIds(id: Expression<number | null>): RawBuilder<string | null> {
  return sql`string_agg(cast(${id} as text), ',')`;
}

export function splitIds(joined: string | null | undefined): number[] {
  return joined ? joined.split(",").map(Number) : [];
}
