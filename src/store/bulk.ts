import type { Db } from "./schema.ts";

/** A value as SQLite holds it, whichever database it comes from. */
export type Cell = string | number | Buffer | null;

export interface Table {
  name: string;
  columns: string[];
  /** Its `id` comes from a counter that never goes back. */
  hasCounter: boolean;
}

/** The whole database at one moment, whatever others write meanwhile. */
export interface Snapshot {
  schemaVersion: number;
  /** Cells are in the order of the table's columns. */
  rows(table: Table): AsyncIterable<Cell[]>;
  /** The highest id ever given out, which may be that of a row since deleted. */
  lastId(table: string): Promise<number>;
}

export interface Loader {
  insert(table: string, columns: readonly string[], rows: readonly Cell[][]): Promise<void>;
  /** Makes every later id higher than this one. */
  setLastId(table: string, id: number): Promise<void>;
}

/** Whole tables in and out, for backups. */
export interface BulkAccess {
  snapshot<T>(work: (snapshot: Snapshot) => Promise<T>): Promise<T>;
  /** References between these tables are checked only once all their rows are in, and no trigger fires. */
  load(tx: Db, tables: readonly Table[], work: (loader: Loader) => Promise<void>): Promise<void>;
}
