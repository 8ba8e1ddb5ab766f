import { setImmediate as nextTurn } from "node:timers/promises";
import type { Priority } from "./messages.ts";

/** Saving a note needs a few bulk steps, which a steady stream of questions must not put off for ever. */
const MOST_QUERY_STEPS_IN_A_ROW = 16;

interface Waiting {
  stepsLeft: number;
  resume(): void;
}

/**
 * Runs one step at a time. A query waits for the step in progress, never for the rest of a bulk job. Queries take
 * turns, so that a short one is not stuck behind a long one, and leave bulk work a small share. Of bulk jobs the one
 * nearest its end goes first, so that its caller can send more while there is still another to work on.
 */
export class WorkQueue {
  readonly #waiting: Record<Priority, Waiting[]> = { query: [], bulk: [] };
  #busy = false;
  #stepsSinceBulk = 0;

  async map<Item, Result>(
    items: readonly Item[],
    step: (item: Item) => Promise<Result>,
    priority: Priority,
    signal: AbortSignal,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (const item of items) {
      await this.#turn(priority, items.length - results.length);
      try {
        signal.throwIfAborted();
        results.push(await step(item));
      } finally {
        void this.#passOn();
      }
    }
    return results;
  }

  async #turn(priority: Priority, stepsLeft: number): Promise<void> {
    if (this.#busy) await new Promise<void>((resume) => this.#waiting[priority].push({ stepsLeft, resume }));
    this.#busy = true;
  }

  async #passOn(): Promise<void> {
    // A step blocks the event loop; new requests and cancellations arrive only during this pause.
    await nextTurn();
    const { query, bulk } = this.#waiting;
    const isBulksTurn = query.length === 0 || (bulk.length > 0 && this.#stepsSinceBulk >= MOST_QUERY_STEPS_IN_A_ROW);
    this.#stepsSinceBulk = isBulksTurn ? 0 : this.#stepsSinceBulk + 1;
    const next = isBulksTurn ? bulk.sort((a, b) => a.stepsLeft - b.stepsLeft).shift() : query.shift();
    if (next) next.resume();
    else this.#busy = false;
  }
}
