import { OnrecordError } from "./errors.ts";

/** How much waits or runs in one place, and how much may. */
export interface Queue {
  readonly depth: number;
  /** The greatest depth since the process started. */
  readonly peak: number;
  readonly limit: number;
}

/** A refusal that comes before any work, so the same call is safe to make again. */
export class Busy extends OnrecordError {
  constructor(what: string) {
    super("unavailable", `Onrecord is busy: too many ${what}. Nothing was changed. Try again in a second.`);
  }
}

/** Counts work in progress, and refuses more beyond a limit. */
export class WorkLimit implements Queue {
  readonly limit: number;
  readonly #what: string;
  #depth = 0;
  #peak = 0;

  /** `what` completes "too many". */
  constructor(limit: number, what: string) {
    this.limit = limit;
    this.#what = what;
  }

  get depth(): number {
    return this.#depth;
  }

  get peak(): number {
    return this.#peak;
  }

  async run<T>(work: () => Promise<T>): Promise<T> {
    if (this.#depth >= this.limit) throw new Busy(this.#what);
    this.#peak = Math.max(this.#peak, ++this.#depth);
    try {
      return await work();
    } finally {
      this.#depth--;
    }
  }
}
