import type Database from "better-sqlite3";
import { sql } from "kysely";
import type { VectorColumn } from "../dialect.ts";

/** A vector is its little-endian floats. */
export function sqliteVectorColumn(reader: Database.Database): VectorColumn {
  return {
    type: sql`blob`,
    toSql: ({ buffer, byteOffset, byteLength }) => sql`${Buffer.from(buffer, byteOffset, byteLength)}`,
    bytes: sql`vector`,
    fromBytes,
    async productsWith(query, ids) {
      const rows = reader
        .prepare<[string], [number, Buffer]>(
          "select id, vector from vectors where id in (select value from json_each(?))",
        )
        .raw()
        .all(JSON.stringify(ids));
      return rows.map(([id, bytes]) => ({ id, product: dot(query, fromBytes(bytes)) }));
    },
  };
}

function fromBytes(bytes: Buffer): Float32Array {
  const { buffer, byteOffset, byteLength } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Float32Array(buffer, byteOffset, byteLength / 4);
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}
