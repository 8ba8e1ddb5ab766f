import type { Dialect } from "./dialect.ts";
import { migrate } from "./migrate.ts";
import { type Guarded, guardSchema } from "./schema-guard.ts";

export type { EligiblePassages, Neighbour, Posting } from "./dialect.ts";
export { lacksVector } from "./lacks-vector.ts";
export { type Db, type ReadDb, ROWS_PER_STATEMENT, type Schema } from "./schema.ts";

/** The whole database, unfiltered. Handlers get a `View` instead. */
export type Store = Dialect & Guarded;

export interface StoreLocation {
  /** The brain's folder, which holds the SQLite file. */
  home: string;
  /** Selects PostgreSQL, unless it is empty. */
  databaseUrl?: string;
}

export async function openStore({ home, databaseUrl }: StoreLocation): Promise<Store> {
  // Only the driver in use is loaded.
  const dialect = databaseUrl
    ? await (await import("./postgres/dialect.ts")).openPostgres(databaseUrl)
    : await (await import("./sqlite/dialect.ts")).openSqlite(home);
  try {
    await migrate(dialect);
    return await guardSchema(dialect);
  } catch (error) {
    await dialect.close();
    throw error;
  }
}

/** Rejects when the database cannot be written. It changes nothing. */
export async function tryWrite(store: Store): Promise<void> {
  await store.write((tx) => tx.updateTable("migrations").set({ number: 1 }).where("number", "=", 1).execute());
}
