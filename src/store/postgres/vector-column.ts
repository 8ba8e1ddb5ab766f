import { type RawBuilder, sql } from "kysely";
import type { VectorColumn } from "../dialect.ts";
import type { Db } from "../schema.ts";

/** pgvector's binary form: the count of numbers, two unused bytes, and big-endian floats. */
const HEADER_BYTES = 4;

export function postgresVectorColumn(db: Db): VectorColumn {
  return {
    type: sql`vector`,
    toSql,
    bytes: sql`vector_send(vector)`,
    fromBytes(bytes) {
      const { buffer } = new Uint8Array(bytes.subarray(HEADER_BYTES));
      Buffer.from(buffer).swap32();
      return new Float32Array(buffer);
    },
    async productsWith(query, ids) {
      const { rows } = await sql<{ id: number; product: number }>`
        select id, inner_product(vector, ${toSql(query)}) as product from vectors where id = any(${ids})`.execute(db);
      return rows;
    },
  };
}

function toSql({ buffer, byteOffset, byteLength, length }: Float32Array): RawBuilder<Buffer> {
  const bytes = Buffer.alloc(HEADER_BYTES + byteLength);
  bytes.set(new Uint8Array(buffer, byteOffset, byteLength), HEADER_BYTES);
  bytes.swap32().writeUInt16BE(length);
  return sql`${bytes}::vector`;
}
