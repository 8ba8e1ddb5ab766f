import { setImmediate as nextTurn } from "node:timers/promises";

type Priority = "query" | "bulk";

/** Runs one step at a time. A query waits for the step in progress, never for the rest of a bulk job. */
export class WorkQueue {
  readonly #waiting: Record<Priority, (() => void)[]> = { query: [], bulk: [] };
  #busy = false;

  /** Jobs of one priority take turns, step by step, so that a short one is not stuck behind a long one. */
  async map<Item, Result>(
    items: readonly Item[],
    step: (item: Item) => Promise<Result>,
    priority: Priority,
    signal: AbortSignal,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (const item of items) {
      await this.#turn(priority);
      try {
        signal.throwIfAborted();
        results.push(await step(item));
      } finally {
        void this.#passOn();
      }
    }
    return results;
  }

  async #turn(priority: Priority): Promise<void> {
    if (this.#busy) await new Promise<void>((resolve) => this.#waiting[priority].push(resolve));
    this.#busy = true;
  }

  async #passOn(): Promise<void> {
    // A step blocks the event loop; new requests and cancellations arrive only during this pause.
    await nextTurn();
    const next = this.#waiting.query.shift() ?? this.#waiting.bulk.shift();
    if (next) next();
    else this.#busy = false;
  }
}
