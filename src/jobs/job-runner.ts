import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Selectable, Updateable } from "kysely";
import type { Schema, Store } from "../store/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { DAY_MS, timestamp } from "../text/time.ts";
import type { JobContext, JobHandler } from "./job.ts";

const MOST_ATTEMPTS = 5;
const POLL_MS = 100;

type Job = Selectable<Schema["jobs"]>;

export interface JobRunnerOptions {
  /** How long a silent worker keeps its job. */
  leaseMs?: number;
  /** The wait after a first failure; each further one waits four times as long. */
  retryMs?: number;
  /** Turns a failure into text that is safe to store. */
  describeError(error: unknown): string;
}

export interface JobOutcome {
  id: number;
  kind: string;
  /** Undefined when the job succeeded. */
  error?: string;
}

export class JobRunner {
  readonly #store: Store;
  readonly #handlers: ReadonlyMap<string, JobHandler>;
  readonly #options: Required<JobRunnerOptions>;

  constructor(store: Store, handlers: readonly JobHandler[], options: JobRunnerOptions) {
    this.#store = store;
    this.#handlers = new Map(handlers.map((handler) => [handler.kind, handler]));
    this.#options = { ...options, leaseMs: options.leaseMs ?? 30_000, retryMs: options.retryMs ?? 5000 };
  }

  /** Runs one job that is due, if there is one. An abort hands the job back and rejects. */
  async runNext(
    context: JobContext,
    only: { id?: number; kinds?: readonly string[] } = {},
  ): Promise<JobOutcome | undefined> {
    context.signal.throwIfAborted();
    const job = await this.#claim(only.kinds ?? [...this.#handlers.keys()], only.id);
    return job && this.#run(job, context);
  }

  /** Sees these jobs done, here or by another process. Rejects at the first failure, which stays queued for a retry. */
  async finish(ids: readonly number[], context: JobContext): Promise<void> {
    const elsewhere: number[] = [];
    for (const id of ids) if (!(await this.#runOrThrow(id, context))) elsewhere.push(id);
    for (const id of elsewhere) {
      while (!(await this.#hasEnded(id)) && !(await this.#runOrThrow(id, context))) await sleep(POLL_MS);
    }
  }

  async counts(): Promise<Record<Job["state"], number>> {
    const rows = await this.#store.db
      .selectFrom("jobs")
      .select((eb) => ["state", eb.fn.countAll<number>().as("count")])
      .groupBy("state")
      .execute();
    const counts = { queued: 0, running: 0, done: 0, dead: 0 };
    for (const { state, count } of rows) counts[state] = count;
    return counts;
  }

  /** Gives dead jobs a fresh set of attempts. */
  async revive(): Promise<void> {
    await this.#store.write((tx) =>
      tx
        .updateTable("jobs")
        .set({ state: "queued", attempts: 0, due_at: timestamp() })
        .where("state", "=", "dead")
        .execute(),
    );
  }

  async #runOrThrow(id: number, context: JobContext): Promise<boolean> {
    const outcome = await this.runNext(context, { id });
    if (outcome?.error !== undefined) throw new OnrecordError("unavailable", outcome.error);
    return outcome !== undefined;
  }

  async #hasEnded(id: number): Promise<boolean> {
    const job = await this.#store.db.selectFrom("jobs").selectAll().where("id", "=", id).executeTakeFirst();
    if (job?.last_error && job.state !== "done" && job.state !== "running") {
      throw new OnrecordError("unavailable", job.last_error);
    }
    return !job || job.state === "done";
  }

  async #claim(kinds: readonly string[], id: number | undefined): Promise<Job | undefined> {
    const due = this.#store.db
      .selectFrom("jobs")
      .select("id")
      .where("state", "in", ["queued", "running"])
      .where("due_at", "<=", timestamp())
      .where("kind", "in", kinds)
      .$if(id !== undefined, (query) => query.where("id", "=", id ?? 0))
      .orderBy("due_at")
      .orderBy("id")
      .limit(1);
    await this.#store.requireCurrent();
    // An idle worker looks without taking the write lock.
    if (!(await due.executeTakeFirst())) return undefined;
    return this.#store.write((tx) =>
      tx
        .updateTable("jobs")
        .set((eb) => ({
          state: "running",
          lease: randomUUID(),
          due_at: timestamp(this.#options.leaseMs),
          attempts: eb("attempts", "+", 1),
          dedupe_key: null,
        }))
        .where("id", "=", this.#store.skipLocked(due))
        .returningAll()
        .executeTakeFirst(),
    );
  }

  async #run(job: Job, context: JobContext): Promise<JobOutcome> {
    const { leaseMs, retryMs, describeError } = this.#options;
    const stop = new AbortController();
    const forwardAbort = (): void => stop.abort(context.signal.reason);
    context.signal.addEventListener("abort", forwardAbort);
    const heartbeat = setInterval(async () => {
      // A heartbeat that fails proves nothing: the next one, or the lease's end, decides.
      const held = await this.#update(job, { due_at: timestamp(leaseMs) }).catch(() => true);
      if (!held) stop.abort(new Error("Another worker took this job over."));
    }, leaseMs / 3);

    try {
      if (job.attempts > MOST_ATTEMPTS) throw new Error("Every worker that took this job stopped before it finished.");
      context.signal.throwIfAborted();
      await this.#handlers.get(job.kind)?.run(JSON.parse(job.payload), { ...context, signal: stop.signal });
      await this.#complete(job);
      return { id: job.id, kind: job.kind };
    } catch (failure) {
      if (context.signal.aborted) {
        await this.#update(job, { state: "queued", lease: null, attempts: job.attempts - 1, due_at: timestamp() });
        throw context.signal.reason;
      }
      const error = describeError(failure);
      const next: Updateable<Schema["jobs"]> =
        job.attempts >= MOST_ATTEMPTS
          ? { state: "dead", due_at: timestamp() }
          : { state: "queued", due_at: timestamp(retryMs * 4 ** (job.attempts - 1)) };
      await this.#update(job, { ...next, lease: null, last_error: error });
      return { id: job.id, kind: job.kind, error };
    } finally {
      clearInterval(heartbeat);
      context.signal.removeEventListener("abort", forwardAbort);
    }
  }

  async #complete(job: Job): Promise<void> {
    const held = await this.#update(job, { state: "done", lease: null, due_at: timestamp(), last_error: null });
    if (!held) throw new Error("Another worker took this job over.");
    await this.#store.write((tx) =>
      tx.deleteFrom("jobs").where("state", "=", "done").where("due_at", "<", timestamp(-DAY_MS)).execute(),
    );
  }

  /** False when the lease has passed to another worker, whose say it now is. */
  async #update(job: Job, change: Updateable<Schema["jobs"]>): Promise<boolean> {
    const { numUpdatedRows } = await this.#store.write((tx) =>
      tx
        .updateTable("jobs")
        .set(change)
        .where("id", "=", job.id)
        .where("lease", "=", job.lease)
        .executeTakeFirstOrThrow(),
    );
    return numUpdatedRows > 0n;
  }
}
