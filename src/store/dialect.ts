import type { CreateTableBuilder, Insertable, RawBuilder, SelectQueryBuilder } from "kysely";
import type { BulkAccess } from "./bulk.ts";
import type { Db, ReadDb, Schema } from "./schema.ts";

/** How the `vector` column of `vectors` is kept. */
export interface VectorColumn {
  readonly type: RawBuilder<unknown>;
  toSql(vector: Float32Array): RawBuilder<Buffer>;
  /** Selects the column in the form that `fromBytes` reads. */
  readonly bytes: RawBuilder<Buffer>;
  fromBytes(bytes: Buffer): Float32Array;
  /** The inner products of the query with those of these vectors that exist. */
  productsWith(query: Float32Array, ids: readonly number[]): Promise<{ id: number; product: number }[]>;
}

/** All that differs between the databases. */
export interface Dialect {
  readonly name: "sqlite" | "postgres";
  /** For people; holds no password. */
  readonly location: string;
  readonly db: ReadDb;
  /** One transaction. `work` may run again after a conflict, so it must hold only SQL. */
  write<T>(work: (tx: Db) => Promise<T>): Promise<T>;
  /** The fastest way to add many rows, which must all have the same columns. Ids rise in their order. */
  insertRows<Table extends keyof Schema>(
    tx: Db,
    table: Table,
    rows: readonly Insertable<Schema[Table]>[],
  ): Promise<void>;
  /** Makes other transactions that take the same lock wait for this one. */
  lock(tx: Db, name: string): Promise<void>;
  /** Waits for every write in flight, and holds new ones back until this transaction ends. */
  excludeWriters(tx: Db): Promise<void>;
  /** Keeps two workers from picking the same row. */
  skipLocked<Row>(query: SelectQueryBuilder<Schema, "jobs", Row>): SelectQueryBuilder<Schema, "jobs", Row>;
  /** A table with an integer `id` that is never reused. */
  createTableWithId(tx: Db, name: keyof Schema): CreateTableBuilder<string, string>;
  hasTable(name: keyof Schema): Promise<boolean>;
  readonly vectorColumn: VectorColumn;
  /** Says that this transaction adds much content, which the query planner may need to learn of. */
  noteGrowth(tx: Db): void;
  /** Clears what the engine still holds of deleted text, as far as it can. */
  eraseRemnants(): Promise<void>;
  /** What is wrong with the database's own structures; empty when they are sound. */
  checkIntegrity(): Promise<string[]>;
  /** Builds the database's own indexes again from their tables. */
  reindex(): Promise<void>;
  /** Resolves once what has been committed would outlast a power cut. */
  flushToDisk(): Promise<void>;
  readonly bulk: BulkAccess;
  /** Keeps the brain as it is now, where the engine allows, for going back to the earlier release. */
  copyBeforeUpgrade(): Promise<void>;
  /** The file that the last upgrade left. */
  findUpgradeCopy(): string | undefined;
  close(): Promise<void>;
}
