import type { CreateTableBuilder, Expression, SelectQueryBuilder } from "kysely";
import type { Db, ReadDb, Schema } from "./schema.ts";

/** A query for the passages that a search may return. Index lookups join it, so it applies before any cut. */
export type EligiblePassages = Expression<{ id: number; term_count: number; vector_key: string }>;

export interface Posting {
  id: number;
  frequency: number;
  term_count: number;
}

export interface KeywordIndex {
  create(tx: Db): Promise<void>;
  add(tx: Db, passages: readonly { id: number; terms: readonly string[] }[]): Promise<void>;
  remove(tx: Db, passageIds: readonly number[]): Promise<void>;
  /** Every eligible passage that holds the term. Scoring is shared code. */
  postings(term: string, eligible: EligiblePassages): Promise<Posting[]>;
}

export interface Neighbour {
  id: number;
  similarity: number;
}

export interface VectorIndex {
  create(tx: Db): Promise<void>;
  /** Keys that the model already has are left alone. */
  add(model: string, vectors: readonly { key: string; vector: Float32Array }[]): Promise<void>;
  /** The eligible passages closest to a unit vector, best first: `limit` of them whenever that many have vectors. */
  nearest(model: string, query: Float32Array, eligible: EligiblePassages, limit: number): Promise<Neighbour[]>;
}

/** All that differs between the databases. */
export interface Dialect {
  readonly name: "sqlite" | "postgres";
  /** For people; holds no password. */
  readonly location: string;
  readonly db: ReadDb;
  /** One transaction. `work` may run again after a conflict, so it must hold only SQL. */
  write<T>(work: (tx: Db) => Promise<T>): Promise<T>;
  /** Makes other transactions that take the same lock wait for this one. */
  lock(tx: Db, name: string): Promise<void>;
  /** Waits for every write in flight, and holds new ones back until this transaction ends. */
  excludeWriters(tx: Db): Promise<void>;
  /** Keeps two workers from picking the same row. */
  skipLocked<Row>(query: SelectQueryBuilder<Schema, "jobs", Row>): SelectQueryBuilder<Schema, "jobs", Row>;
  /** A table with an integer `id` that is never reused. */
  createTableWithId(tx: Db, name: keyof Schema): CreateTableBuilder<string, string>;
  hasTable(name: keyof Schema): Promise<boolean>;
  readonly keywords: KeywordIndex;
  /** Of `past_passages`, apart so that history does not slow a search of the present. */
  readonly pastKeywords: KeywordIndex;
  readonly vectors: VectorIndex;
  /** Clears what the engine still holds of deleted text, as far as it can. */
  eraseRemnants(): Promise<void>;
  /** What is wrong with the database's own structures; empty when they are sound. */
  checkIntegrity(): Promise<string[]>;
  /** Builds the database's own indexes again from their tables. */
  reindex(): Promise<void>;
  /** Resolves once what has been committed would outlast a power cut. */
  flushToDisk(): Promise<void>;
  close(): Promise<void>;
}
