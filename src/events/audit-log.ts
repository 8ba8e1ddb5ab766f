import { setTimeout as sleep } from "node:timers/promises";
import type { Selectable } from "kysely";
import { ROWS_PER_STATEMENT, type Schema, type Store } from "../store/index.ts";
import { inBatches } from "../text/lists.ts";
import { DAY_MS, timestamp } from "../text/time.ts";
import type { Queue } from "../text/work-limit.ts";

const FLUSH_DELAY_MS = 100;
const RETRY_DELAY_MS = 5000;
/** While the database refuses writes, this many entries wait for it. Then a server takes no more calls. */
const MOST_WAITING = 50_000;
/** Room for the calls that were under way. Beyond it, as in a process that is no server, the oldest are dropped. */
const MOST_KEPT = 2 * MOST_WAITING;
const ENTRIES_PER_TRANSACTION = 2000;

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
export class AuditLog implements Queue {
  readonly limit = MOST_WAITING;
  readonly #store: Store;
  readonly #warn: (message: string, error: unknown) => void;
  readonly #waiting: (AuditEntry & { at: string })[] = [];
  #writing = 0;
  #peak = 0;
  #timer: NodeJS.Timeout | undefined;
  #flushing: Promise<void> = Promise.resolve();

  constructor(store: Store, warn: (message: string, error: unknown) => void) {
    this.#store = store;
    this.#warn = warn;
  }

  get depth(): number {
    return this.#waiting.length + this.#writing;
  }

  get peak(): number {
    return this.#peak;
  }

  record(entry: AuditEntry): void {
    if (this.depth >= MOST_KEPT) {
      const dropped = this.#waiting.splice(0, ENTRIES_PER_TRANSACTION);
      this.#warn(`Dropped the ${dropped.length} oldest audit entries`, "the database has not been taking them");
    }
    this.#waiting.push({ ...entry, at: timestamp() });
    this.#peak = Math.max(this.#peak, this.depth);
    this.#flushAfter(FLUSH_DELAY_MS);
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

  #flushAfter(delayMs: number): void {
    this.#timer ??= setTimeout(() => void this.flush(), delayMs).unref();
  }

  async #writeWaiting(): Promise<void> {
    for (let left = this.#waiting.length; left > 0; left -= ENTRIES_PER_TRANSACTION) {
      const entries = this.#waiting.splice(0, ENTRIES_PER_TRANSACTION);
      this.#writing = entries.length;
      try {
        await this.#write(entries);
      } catch (error) {
        this.#waiting.unshift(...entries);
        this.#warn(`Could not write ${this.#waiting.length} audit entries`, error);
        // A full queue admits no call, so no new entry would bring the next attempt.
        if (this.#waiting.length >= MOST_WAITING) this.#flushAfter(RETRY_DELAY_MS);
        return;
      } finally {
        this.#writing = 0;
      }
    }
  }

  async #write(entries: readonly (AuditEntry & { at: string })[]): Promise<void> {
    const rows = entries.map(({ allowed, requestId, details, ...entry }) => ({
      ...entry,
      allowed: allowed ? (1 as const) : (0 as const),
      request_id: requestId ?? null,
      details: JSON.stringify(details),
    }));
    await this.#store.write(async (tx) => {
      for (const batch of inBatches(rows, ROWS_PER_STATEMENT)) await tx.insertInto("audit").values(batch).execute();
    });
  }
}
