import Database from "better-sqlite3";
import { syncToDisk } from "../../disk/index.ts";

const MOST_FINDINGS = 10;

/** Checks every page, every index against its table, and every reference. */
export function findDamage(file: string): string[] {
  // A connection of its own reads the disk, where a working one may still hold sound pages in its cache.
  const fresh = new Database(file, { readonly: true });
  try {
    const pages = fresh.prepare<[], string>(`pragma integrity_check(${MOST_FINDINGS})`).pluck().all();
    return pages[0] === "ok" ? findOrphans(fresh) : pages;
  } finally {
    fresh.close();
  }
}

function findOrphans(database: Database.Database): string[] {
  return database
    .prepare<[], { table: string; parent: string; count: number }>(
      'select "table", parent, count(*) as count from pragma_foreign_key_check group by 1, 2',
    )
    .all()
    .map(({ table, parent, count }) => `rows of ${table} refer to missing rows of ${parent} (${count})`);
}

/**
 * Under `synchronous = normal` a commit reaches the log but not yet the disk. Syncing the log from outside does what
 * `full` would, without blocking the event loop. SQLite holds no lock on that file, so closing it releases none.
 */
export function syncLog(file: string): Promise<void> {
  return syncToDisk(`${file}-wal`, "r+");
}
