import type Database from "better-sqlite3";
import { sql } from "kysely";
import { inBatches } from "../../text/lists.ts";
import type { Dialect, Neighbour, VectorIndex } from "../dialect.ts";
import { type Db, ROWS_PER_STATEMENT } from "../schema.ts";

interface LoadedVectors {
  lastId: number;
  rows: { key: string; vector: Float32Array }[];
}

/** An exhaustive scan over vectors held in memory. */
export function sqliteVectorIndex(db: Db, reader: Database.Database, write: Dialect["write"]): VectorIndex {
  const loaded = new Map<string, LoadedVectors>();

  /** Ids only grow, so other processes' vectors are the rows past the last one seen. Deleted ones match no passage. */
  function currentVectors(model: string): LoadedVectors["rows"] {
    const known = loaded.get(model) ?? { lastId: 0, rows: [] };
    loaded.set(model, known);
    const newer = reader.prepare<[number, string], { id: number; vector_key: string; vector: Buffer }>(
      "select id, vector_key, vector from vectors where id > ? and model = ? order by id",
    );
    for (const { id, vector_key, vector } of newer.iterate(known.lastId, model)) {
      known.rows.push({ key: vector_key, vector: new Float32Array(new Uint8Array(vector).buffer) });
      known.lastId = id;
    }
    return known.rows;
  }

  return {
    async create(tx) {
      await sql`create table vectors (
        id integer primary key autoincrement, model text not null, vector_key text not null, vector blob not null,
        unique (vector_key, model))`.execute(tx);
    },

    add: (model, vectors) =>
      write(async (tx) => {
        for (const batch of inBatches(vectors, ROWS_PER_STATEMENT)) {
          const rows = batch.map(
            ({ key, vector }) =>
              sql`(${model}, ${key}, ${Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength)})`,
          );
          await sql`insert or ignore into vectors (model, vector_key, vector) values ${sql.join(rows)}`.execute(tx);
        }
      }),

    async nearest(model, query, eligible, limit) {
      const similarities = new Map(currentVectors(model).map(({ key, vector }) => [key, dot(query, vector)]));
      const ranked = [...similarities].sort((a, b) => b[1] - a[1]).map(([key]) => key);
      const found: Neighbour[] = [];
      for (const keys of inBatches(ranked, Math.min(4 * limit, ROWS_PER_STATEMENT))) {
        const { rows } = await sql<{ id: number; vector_key: string }>`
          select id, vector_key from ${eligible} as eligible where vector_key in (${sql.join(keys)})`.execute(db);
        for (const { id, vector_key } of rows) found.push({ id, similarity: similarities.get(vector_key) ?? 0 });
        if (found.length >= limit) break;
      }
      return found.sort((a, b) => b.similarity - a.similarity || a.id - b.id).slice(0, limit);
    },
  };
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}
