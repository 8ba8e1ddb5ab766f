import { inBatches } from "../../../text/lists.ts";
import type { Dialect } from "../../dialect.ts";
import { type Db, ROWS_PER_STATEMENT } from "../../schema.ts";
import type { Era } from "../tables.ts";
import type { Compaction } from "./compaction.ts";
import { buildSegment, type IndexedPassage, MOST_BUILT_AT_ONCE } from "./segment.ts";
import { insertSegment } from "./segment-rows.ts";

type Pending = Record<Era, IndexedPassage[]>;

/** Gathers what a transaction indexes, and writes it as one segment just before the commit. */
export class SegmentWriter {
  readonly #dialect: Dialect;
  readonly #compaction: Compaction;
  readonly #pending = new WeakMap<Db, Pending>();
  #isTidying = false;

  constructor(dialect: Dialect, compaction: Compaction) {
    this.#dialect = dialect;
    this.#compaction = compaction;
  }

  async write<T>(work: (tx: Db) => Promise<T>): Promise<T> {
    let isChanged = false;
    const result = await this.#dialect.write(async (tx) => {
      const result = await work(tx);
      const pending = this.#pending.get(tx);
      isChanged = pending !== undefined;
      for (const era of ["present", "past"] as const) await this.#flush(tx, era, pending?.[era] ?? []);
      return result;
    });
    if (isChanged && !this.#isTidying) {
      this.#isTidying = true;
      // The work is committed, so this must not fail it. The next write tries again, and `doctor` reports damage.
      await this.#compaction.tidy().catch(() => {});
      this.#isTidying = false;
    }
    return result;
  }

  async add(tx: Db, era: Era, passages: readonly IndexedPassage[]): Promise<void> {
    const waiting = this.#pendingIn(tx)[era];
    for (const passage of passages)
      if (waiting.push(passage) === MOST_BUILT_AT_ONCE) await this.#flush(tx, era, waiting);
  }

  /** For passages whose rows this transaction has deleted. */
  async remove(tx: Db, passages: readonly { id: number }[]): Promise<void> {
    for (const batch of inBatches(passages, ROWS_PER_STATEMENT)) {
      this.#pendingIn(tx);
      await tx
        .insertInto("index_removals")
        .values(batch.map(({ id }) => ({ passage_id: id })))
        .execute();
    }
  }

  #pendingIn(tx: Db): Pending {
    const pending = this.#pending.get(tx) ?? { present: [], past: [] };
    this.#pending.set(tx, pending);
    return pending;
  }

  async #flush(tx: Db, era: Era, waiting: IndexedPassage[]): Promise<void> {
    if (waiting.length === 0) return;
    await insertSegment(tx, era, buildSegment(waiting.splice(0)));
    this.#dialect.noteGrowth(tx);
  }
}
