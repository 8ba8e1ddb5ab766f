import { OnrecordError } from "../../../text/errors.ts";
import { inBatches } from "../../../text/lists.ts";
import type { Dialect } from "../../dialect.ts";
import { type Db, ROWS_PER_STATEMENT } from "../../schema.ts";
import { encodeBlock, type StoredVector, VECTORS_PER_BLOCK } from "./vector-block.ts";

export function otherLength(model: string, stored: number, given: number): OnrecordError {
  return new OnrecordError(
    "unavailable",
    `The model ${model} now gives vectors of ${given} numbers, but those stored under its name have ${stored}. Bring back the earlier model, or serve this one under another name and choose that.`,
  );
}

/** Writes vectors, and keeps their blocks in step. The newest, too few for a block, are *loose*. */
export class StoredVectors {
  readonly #dialect: Dialect;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  /** Keys that the model already has are left alone. */
  async add(model: string, vectors: readonly { key: string; vector: Float32Array }[]): Promise<void> {
    const [first] = vectors;
    if (!first) return;
    const { vectorColumn } = this.#dialect;
    const rows = vectors.map(({ key, vector }) => ({ model, vector_key: key, vector: vectorColumn.toSql(vector) }));
    await this.#dialect.write(async (tx) => {
      await this.#lock(tx);
      const [earliest = first] = await this.#read(tx, model, 0, Number.MAX_SAFE_INTEGER, 1);
      const odd = vectors.find(({ vector }) => vector.length !== earliest.vector.length);
      if (odd) throw otherLength(model, earliest.vector.length, odd.vector.length);
      for (const batch of inBatches(rows, ROWS_PER_STATEMENT)) {
        await tx
          .insertInto("vectors")
          .values(batch)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
      await this.#packLoose(tx, model);
    });
  }

  /** Deletes every model's vectors of these keys, unless a passage has the key. */
  async dropUnused(tx: Db, keys: readonly string[]): Promise<void> {
    await this.#lock(tx);
    const holding = new Set<number>();
    for (const batch of inBatches(keys, ROWS_PER_STATEMENT)) {
      const deleted = await tx
        .deleteFrom("vectors")
        .where("vector_key", "in", batch)
        .where(({ not, exists, selectFrom }) =>
          not(exists(selectFrom("passages").select("id").whereRef("passages.vector_key", "=", "vectors.vector_key"))),
        )
        .returning(["id", "model"])
        .execute();
      for (const { id, model } of deleted) {
        const block = await tx
          .selectFrom("vector_blocks")
          .select(["id", "first_vector_id"])
          .where("model", "=", model)
          .where("last_vector_id", ">=", id)
          .orderBy("last_vector_id")
          .limit(1)
          .executeTakeFirst();
        if (block && block.first_vector_id <= id) holding.add(block.id);
      }
    }
    // Packed afresh, because the old centre would give the deleted vectors away.
    for (const id of holding) {
      const { model, first_vector_id, last_vector_id } = await tx
        .deleteFrom("vector_blocks")
        .where("id", "=", id)
        .returning(["model", "first_vector_id", "last_vector_id"])
        .executeTakeFirstOrThrow();
      await this.#pack(tx, model, await this.#read(tx, model, first_vector_id, last_vector_id));
    }
  }

  async rebuildBlocks(tx: Db): Promise<void> {
    await this.#lock(tx);
    await tx.deleteFrom("vector_blocks").execute();
    for (const { model } of await tx.selectFrom("vectors").select("model").distinct().execute())
      await this.#packLoose(tx, model);
  }

  /** With one writer at a time, ids rise in the order of commits, so no vector arrives behind a block. */
  #lock(tx: Db): Promise<void> {
    return this.#dialect.lock(tx, "vectors");
  }

  async #packLoose(tx: Db, model: string): Promise<void> {
    for (;;) {
      const last = await tx
        .selectFrom("vector_blocks")
        .select("last_vector_id")
        .where("model", "=", model)
        .orderBy("last_vector_id", "desc")
        .limit(1)
        .executeTakeFirst();
      const first = (last?.last_vector_id ?? 0) + 1;
      const filling = await tx
        .selectFrom("vectors")
        .select("id")
        .where("model", "=", model)
        .where("id", ">=", first)
        .orderBy("id")
        .limit(1)
        .offset(VECTORS_PER_BLOCK - 1)
        .executeTakeFirst();
      if (!filling) return;
      await this.#pack(tx, model, await this.#read(tx, model, first, filling.id));
    }
  }

  async #pack(tx: Db, model: string, vectors: readonly StoredVector[]): Promise<void> {
    const [first, last] = [vectors[0], vectors.at(-1)];
    if (!first || !last) return;
    const range = { first_vector_id: first.id, last_vector_id: last.id, vector_count: vectors.length };
    await tx
      .insertInto("vector_blocks")
      .values({ model, ...range, block: encodeBlock(vectors) })
      .execute();
    this.#dialect.noteGrowth(tx);
  }

  async #read(tx: Db, model: string, first: number, last: number, limit = VECTORS_PER_BLOCK): Promise<StoredVector[]> {
    const { vectorColumn } = this.#dialect;
    const rows = await tx
      .selectFrom("vectors")
      .select(["id", "vector_key", vectorColumn.bytes.as("bytes")])
      .where("model", "=", model)
      .where((eb) => eb.between("id", first, last))
      .orderBy("id")
      .limit(limit)
      .execute();
    return rows.map(({ id, vector_key, bytes }) => ({ id, key: vector_key, vector: vectorColumn.fromBytes(bytes) }));
  }
}
