import { RestartNeeded } from "../text/errors.ts";
import type { Dialect } from "./dialect.ts";
import { latestMigration } from "./migrate.ts";
import type { ReadDb } from "./schema.ts";

export interface Guarded {
  /** Rejects with `RestartNeeded` once another process has upgraded or restored the brain. Every write checks it too. */
  requireCurrent(): Promise<void>;
}

/** Keeps a process from writing to a brain that is no longer the one it opened. */
export async function guardSchema(dialect: Dialect): Promise<Dialect & Guarded> {
  const opened = await latestMigration(dialect.db, dialect);

  async function check(db: ReadDb): Promise<void> {
    const latest = await latestMigration(db);
    if (latest.number > opened.number) {
      throw new RestartNeeded(
        `A newer Onrecord has upgraded the brain (schema ${latest.number}; this process knows ${opened.number}), so this process has stopped using it. Restart it with the newer release.`,
      );
    }
    if (latest.applied_at !== opened.applied_at)
      throw new RestartNeeded("The brain was restored from a backup after this process started. Restart it.");
  }

  return {
    ...dialect,
    requireCurrent: () => check(dialect.db),
    write: (work) =>
      dialect.write(async (tx) => {
        // On PostgreSQL this read holds a lock that `excludeWriters` waits for, so no write straddles a migration.
        await check(tx);
        return work(tx);
      }),
  };
}
