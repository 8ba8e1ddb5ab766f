import { inBatches } from "../../../text/lists.ts";
import type { ReadDb } from "../../schema.ts";
import { hashVectorKey } from "../hash.ts";
import { joinedIds, splitIds } from "../id-set.ts";
import type { SegmentHeader } from "../keywords/segment.ts";
import { KeyTable } from "./key-table.ts";
import { decodeBlock, VECTORS_PER_BLOCK, type VectorBlock } from "./vector-block.ts";

const BLOCKS_PER_READ = 200;

/** One model's blocks, held in memory. A vector's *slot* counts through `blocks` and then through its block. */
export class OpenVectors {
  /** One that was replaced leaves a hole, so that slots keep their meaning. */
  readonly blocks: (VectorBlock | undefined)[] = [];
  /** The ids of the vectors in no block, by their key's hash. */
  loose: ReadonlyMap<number, number> = new Map();
  readonly #db: ReadDb;
  readonly #model: string;
  readonly #held = new Map<number, { number: number; lastVectorId: number }>();
  readonly #slotOfKey = new KeyTable();
  readonly #slots = new WeakMap<SegmentHeader, { signature: string; slots: Int32Array }>();
  #signature = "";
  #packedUpTo = 0;
  #running: Promise<unknown> = Promise.resolve();
  #waiting: Promise<void> | undefined;

  constructor(db: ReadDb, model: string) {
    this.#db = db;
    this.#model = model;
  }

  /** Catches up with the database. Callers who arrive during one pass share the next. */
  refresh(): Promise<void> {
    this.#waiting ??= this.#running.then(() => {
      this.#waiting = undefined;
      return this.#load();
    });
    this.#running = this.#waiting.catch(() => {});
    return this.#waiting;
  }

  /** For each of a segment's passages, its vector's slot, or -1 if no block has it. */
  slotsOf(header: SegmentHeader): Int32Array {
    const known = this.#slots.get(header);
    if (known?.signature === this.#signature) return known.slots;
    const slots = known?.slots ?? new Int32Array(header.ids.length).fill(-1);
    for (let position = 0; position < slots.length; position++) {
      if (this.#isHeld(slots[position] ?? -1)) continue;
      const slot = this.#slotOfKey.get(header.vectorKeys[position] ?? 0);
      slots[position] = this.#isHeld(slot) ? slot : -1;
    }
    this.#slots.set(header, { signature: this.#signature, slots });
    return slots;
  }

  #isHeld(slot: number): boolean {
    return slot >= 0 && this.blocks[Math.floor(slot / VECTORS_PER_BLOCK)] !== undefined;
  }

  async #load(): Promise<void> {
    const ofModel = this.#db.selectFrom("vector_blocks").where("model", "=", this.#model);
    const { count, newest } = await ofModel
      .select(({ fn }) => [fn.countAll<number>().as("count"), fn.max<number | null>("id").as("newest")])
      .executeTakeFirstOrThrow();
    const signature = `${count}:${newest}`;
    const changes = signature === this.#signature ? undefined : await this.#readChanges();
    const packedUpTo = changes?.packedUpTo ?? this.#packedUpTo;
    const loose = await this.#db
      .selectFrom("vectors")
      .select(["id", "vector_key"])
      .where("model", "=", this.#model)
      .where("id", ">", packedUpTo)
      .execute();

    // Nothing waits from here on, so a search never meets half of a change.
    this.loose = new Map(loose.map(({ id, vector_key }) => [hashVectorKey(vector_key), id]));
    if (!changes) return;
    for (const [id, { number }] of this.#held) {
      if (changes.current.has(id)) continue;
      this.blocks[number] = undefined;
      this.#held.delete(id);
    }
    this.#slotOfKey.reserve(Math.max(0, changes.added.length - this.blocks.length) * VECTORS_PER_BLOCK);
    for (const { id, lastVectorId, block } of changes.added) {
      const number = this.blocks.push(block) - 1;
      this.#held.set(id, { number, lastVectorId });
      for (let entry = 0; entry < block.keys.length; entry++)
        this.#slotOfKey.set(block.keys[entry] ?? 0, number * VECTORS_PER_BLOCK + entry);
    }
    [this.#signature, this.#packedUpTo] = [signature, packedUpTo];
  }

  async #readChanges(): Promise<{
    current: Set<number>;
    added: { id: number; lastVectorId: number; block: VectorBlock }[];
    packedUpTo: number;
  }> {
    const blocks = this.#db.selectFrom("vector_blocks");
    const listing = blocks.select((eb) => joinedIds(eb.ref("id")).as("ids")).where("model", "=", this.#model);
    const ids = splitIds((await listing.executeTakeFirst())?.ids);
    const added = [];
    for (const batch of inBatches(
      ids.filter((id) => !this.#held.has(id)),
      BLOCKS_PER_READ,
    )) {
      const rows = await blocks.select(["id", "last_vector_id", "block"]).where("id", "in", batch).execute();
      added.push(
        ...rows.map((row) => ({ id: row.id, lastVectorId: row.last_vector_id, block: decodeBlock(row.block) })),
      );
    }
    const lasts = [...ids.map((id) => this.#held.get(id)), ...added].map((block) => block?.lastVectorId ?? 0);
    return { current: new Set(ids), added, packedUpTo: lasts.reduce((most, last) => Math.max(most, last), 0) };
  }
}
