import type { Dialect } from "./dialect.ts";
import { migrate } from "./migrate.ts";
import { openDialect, type StoreLocation } from "./open-dialect.ts";
import { type Guarded, guardSchema } from "./schema-guard.ts";
import { type Indexed, withSearchIndex } from "./search-index/search-index.ts";

export type { Transfer } from "./backup/back-up.ts";
export { lacksVector } from "./lacks-vector.ts";
export { type Db, type ReadDb, ROWS_PER_STATEMENT, type Schema } from "./schema.ts";
export { changedSince, currentRevision } from "./search-index/changes.ts";
export { joinedIds, splitIds } from "./search-index/id-set.ts";
export type { IndexedPassage } from "./search-index/keywords/segment.ts";
export type { ScopeQuery } from "./search-index/scopes.ts";
export type { Match } from "./search-index/search-index.ts";

/** The whole database, unfiltered. Handlers get a `View` instead. */
export type Store = Dialect & Guarded & Indexed;

export const loadBackUp = (): Promise<typeof import("./backup/back-up.ts")> => import("./backup/back-up.ts");
export const loadRestore = (): Promise<typeof import("./backup/restore.ts")> => import("./backup/restore.ts");

export async function openStore(location: StoreLocation): Promise<Store> {
  const dialect = await openDialect(location);
  try {
    await migrate(dialect);
    return withSearchIndex(await guardSchema(dialect));
  } catch (error) {
    await dialect.close();
    throw error;
  }
}

/** Rejects when the database cannot be written. It changes nothing. */
export async function tryWrite(store: Store): Promise<void> {
  await store.write((tx) => tx.updateTable("migrations").set({ number: 1 }).where("number", "=", 1).execute());
}
