import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { messageOf, OnrecordError, systemCodeOf } from "../../text/errors.ts";
import { explainFault } from "./failures.ts";

const BUSY_PATIENCE_MS = 60_000;

export interface Connections {
  reader: Database.Database;
  writer: Database.Database;
}

/** Reads have their own connection, so they never see or wait for this process's open transaction. */
export async function connect(file: string): Promise<Connections> {
  let writer: Database.Database | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // SQLite's own busy wait would block the event loop; `retryWhileBusy` waits instead.
    const opened = new Database(file, { timeout: 0 });
    writer = opened;
    await retryWhileBusy(async () => {
      opened.pragma("journal_mode = wal");
      opened.pragma("synchronous = normal");
      opened.pragma("secure_delete = on");
      opened.pragma("foreign_keys = on");
    });
    const reader = new Database(file, { timeout: 5000 });
    // As on PostgreSQL.
    reader.pragma("case_sensitive_like = on");
    reader.pragma("query_only = on");
    return { reader, writer };
  } catch (error) {
    writer?.close();
    const message = `Cannot open the brain at ${file}: ${messageOf(error)}. Set ONRECORD_HOME to a folder that you can write to.`;
    throw explainFault(error, file) ?? new OnrecordError("unavailable", message, { cause: error });
  }
}

export async function retryWhileBusy<T>(attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + BUSY_PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!systemCodeOf(error)?.startsWith("SQLITE_BUSY")) throw error;
      if (Date.now() > deadline) {
        throw new OnrecordError(
          "unavailable",
          "Another process has kept the brain locked for a minute. Let it finish or stop it, then try again.",
          { cause: error },
        );
      }
      await sleep(1 + Math.random() * 4);
    }
  }
}
