import { setTimeout as sleep } from "node:timers/promises";
import type { Selectable } from "kysely";
import { ROWS_PER_STATEMENT, type Schema, type Store } from "../store/index.ts";
import { inBatches } from "../text/lists.ts";
import { DAY_MS, timestamp } from "../text/time.ts";

const FLUSH_DELAY_MS = 100;
/** While the database refuses writes, this many entries wait for it; older ones are dropped with a warning. */
const MOST_WAITING = 50_000;

export interface AuditEntry {
  principal: string;
  action: string;
  allowed: boolean;
  /** `ok`, or the error's code. */
  outcome: string;
  via: string;
  requestId?: string;
  /** Already scrubbed. */
  details: unknown;
}

export interface AuditFilter {
  limit: number;
  before?: number;
  principal?: string;
  action?: string;
  allowed?: boolean;
  since?: string;
}

/** One row for each call. Entries queue briefly, so that a read never waits for the write lock. */
export class AuditLog {
  readonly #store: Store;
  readonly #warn: (message: string, error: unknown) => void;
  #waiting: (AuditEntry & { at: string })[] = [];
  #timer: NodeJS.Timeout | undefined;
  #flushing: Promise<void> = Promise.resolve();

  constructor(store: Store, warn: (message: string, error: unknown) => void) {
    this.#store = store;
    this.#warn = warn;
  }

  record(entry: AuditEntry): void {
    this.#waiting.push({ ...entry, at: timestamp() });
    this.#timer ??= setTimeout(() => void this.flush(), FLUSH_DELAY_MS).unref();
  }

  /** Never rejects: entries that cannot be written wait for the next flush. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#flushing = this.#flushing.then(() => this.#writeWaiting());
    return this.#flushing;
  }

  /** Newest first. */
  async tail({
    limit,
    before,
    principal,
    action,
    allowed,
    since,
  }: AuditFilter): Promise<Selectable<Schema["audit"]>[]> {
    await this.flush();
    let query = this.#store.db.selectFrom("audit").selectAll().orderBy("id", "desc").limit(limit);
    if (before !== undefined) query = query.where("id", "<", before);
    if (principal !== undefined) query = query.where("principal", "=", principal);
    if (action !== undefined) query = query.where("action", "=", action);
    if (allowed !== undefined) query = query.where("allowed", "=", allowed ? 1 : 0);
    if (since !== undefined) query = query.where("at", ">=", since);
    return query.execute();
  }

  async forgetOlderThan(days: number): Promise<void> {
    const expired = this.#store.db
      .selectFrom("audit")
      .select("id")
      .where("at", "<", timestamp(-days * DAY_MS))
      .limit(ROWS_PER_STATEMENT);
    while (await expired.executeTakeFirst()) {
      await this.#store.write((tx) => tx.deleteFrom("audit").where("id", "in", expired).execute());
      await sleep(5);
    }
  }

  async #writeWaiting(): Promise<void> {
    const entries = this.#waiting.splice(0);
    if (entries.length === 0) return;
    const rows = entries.map(({ allowed, requestId, details, ...entry }) => ({
      ...entry,
      allowed: allowed ? (1 as const) : (0 as const),
      request_id: requestId ?? null,
      details: JSON.stringify(details),
    }));
    try {
      await this.#store.write(async (tx) => {
        for (const batch of inBatches(rows, ROWS_PER_STATEMENT)) await tx.insertInto("audit").values(batch).execute();
      });
    } catch (error) {
      this.#waiting = entries.concat(this.#waiting).slice(-MOST_WAITING);
      this.#warn(`Could not write ${entries.length} audit entries`, error);
    }
  }
}
