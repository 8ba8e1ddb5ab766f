import { setMaxListeners } from "node:events";
import { setTimeout as sleep, setImmediate as yieldToEventLoop } from "node:timers/promises";
import { RestartNeeded } from "../text/errors.ts";
import type { JobOutcome, JobRunner } from "./job-runner.ts";

const IDLE_POLL_MS = 250;
const LONGEST_PAUSE_MS = 10_000;

/** Upkeep that every worker does, so it must be safe for several to do at once. */
export interface Chore {
  everyMs: number;
  run(signal: AbortSignal): Promise<unknown>;
}

export interface WorkerOptions {
  signal: AbortSignal;
  /** Each runs at the start and then periodically, beside the jobs. */
  chores?: readonly Chore[];
  /** Hears of each attempt at a job, failed or not. */
  onOutcome?(outcome: JobOutcome): void;
  /** Hears of failures outside any job: a chore's, or the database's. The worker carries on. */
  onError(error: unknown): void;
}

/**
 * Runs jobs one at a time until the signal aborts; then hands back the job in hand, and resolves. It stops too, and
 * rejects, when the process needs a restart.
 */
export async function runWorker(runner: JobRunner, options: WorkerOptions): Promise<void> {
  const { chores = [], onOutcome } = options;
  const outdated = new AbortController();
  const signal = AbortSignal.any([options.signal, outdated.signal]);
  const onError = (error: unknown): void =>
    error instanceof RestartNeeded ? outdated.abort(error) : options.onError(error);
  const supervised = { signal, onError };
  // Every chore sleeps on this one signal, and past ten Node would warn of a leak.
  setMaxListeners(0, signal);
  async function runNextJob(): Promise<number> {
    const outcome = await runner.runNext({ signal, advance: () => {} });
    if (!outcome) return IDLE_POLL_MS;
    onOutcome?.(outcome);
    return 0;
  }
  await Promise.all([
    repeat(runNextJob, LONGEST_PAUSE_MS, supervised),
    ...chores.map((chore) => repeat(() => chore.run(signal).then(() => chore.everyMs), chore.everyMs, supervised)),
  ]);
  outdated.signal.throwIfAborted();
}

/** `step` returns how long to wait before the next. After failures the wait doubles, up to `longestPauseMs`. */
async function repeat(
  step: () => Promise<number>,
  longestPauseMs: number,
  { signal, onError }: WorkerOptions,
): Promise<void> {
  let failures = 0;
  while (!signal.aborted) {
    let pauseMs: number;
    try {
      pauseMs = await step();
      failures = 0;
    } catch (error) {
      if (signal.aborted && isAbort(error, signal)) return;
      onError(error);
      pauseMs = Math.min(IDLE_POLL_MS * 2 ** failures++, longestPauseMs);
    }
    // Awaiting SQLite never yields, so a long queue would keep signals and requests waiting.
    await (pauseMs > 0 ? sleep(pauseMs, undefined, { signal }).catch(() => {}) : yieldToEventLoop());
  }
}

/** Node's own functions wrap the reason. */
function isAbort(error: unknown, { reason }: AbortSignal): boolean {
  return error === reason || (error instanceof Error && error.cause === reason);
}
