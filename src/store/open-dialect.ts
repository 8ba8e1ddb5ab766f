import { join } from "node:path";
import type { Dialect } from "./dialect.ts";

export interface StoreLocation {
  /** The brain's folder, which holds the SQLite file. */
  home: string;
  /** Selects PostgreSQL, unless it is empty. */
  databaseUrl?: string;
}

export function sqliteFileIn(home: string): string {
  return join(home, "brain.db");
}

/** The database as it is, not yet migrated. Only the driver in use is loaded. */
export async function openDialect({ home, databaseUrl }: StoreLocation): Promise<Dialect> {
  return databaseUrl
    ? (await import("./postgres/dialect.ts")).openPostgres(databaseUrl)
    : (await import("./sqlite/dialect.ts")).openSqlite(sqliteFileIn(home));
}
