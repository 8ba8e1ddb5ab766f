import type { z } from "zod";
import type { Db } from "../store/index.ts";
import { timestamp } from "../text/time.ts";

export interface JobKind<Payload> {
  name: string;
  payload: z.ZodType<Payload>;
}

export interface JobContext {
  /** Aborts when the process is stopping or the lease is lost. */
  signal: AbortSignal;
  /** Reports units of work, for a command that is waiting on the job. */
  advance(units: number): void;
}

export interface JobHandler {
  kind: string;
  run(payload: unknown, context: JobContext): Promise<void>;
}

/** A job may start more than once, after a crash, so `run` must be safe to repeat. */
export function handleJob<Payload>(
  kind: JobKind<Payload>,
  run: (payload: Payload, context: JobContext) => Promise<void>,
): JobHandler {
  return { kind: kind.name, run: (payload, context) => run(kind.payload.parse(payload), context) };
}

/**
 * Queues a job in the caller's transaction and returns its id. When one with the same `key` has not started yet,
 * that one stands for both.
 */
export async function enqueue<Payload>(
  tx: Db,
  kind: JobKind<Payload>,
  payload: Payload,
  key?: string,
): Promise<number> {
  const due_at = timestamp();
  const { id } = await tx
    .insertInto("jobs")
    .values({
      kind: kind.name,
      payload: JSON.stringify(payload),
      dedupe_key: key === undefined ? null : `${kind.name}:${key}`,
      state: "queued",
      attempts: 0,
      due_at,
    })
    .onConflict((conflict) => conflict.column("dedupe_key").doUpdateSet({ due_at }))
    .returning("id")
    .executeTakeFirstOrThrow();
  return id;
}
