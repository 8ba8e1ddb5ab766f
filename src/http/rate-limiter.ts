import { MINUTE_MS } from "../text/time.ts";

/** Token buckets in this process's memory: a full minute's allowance may be spent at once, and refills evenly. */
export class RateLimiter {
  readonly #buckets = new Map<string, { spent: number; at: number }>();
  #sweptAt = performance.now();

  /** Takes one request from the key's allowance. Returns 0, or the seconds to wait when there is none left. */
  take(key: string, perMinute: number): number {
    const now = performance.now();
    this.#sweep(now);
    const bucket = this.#buckets.get(key) ?? { spent: 0, at: now };
    const spent = Math.max(0, Math.min(bucket.spent, perMinute) - ((now - bucket.at) * perMinute) / MINUTE_MS);
    const short = spent + 1 - perMinute;
    this.#buckets.set(key, { spent: short > 0 ? spent : spent + 1, at: now });
    return short > 0 ? Math.ceil((short * 60) / perMinute) : 0;
  }

  /** A bucket left alone for a minute is full again, and the same as none. */
  #sweep(now: number): void {
    if (now - this.#sweptAt < MINUTE_MS) return;
    this.#sweptAt = now;
    for (const [key, { at }] of this.#buckets) if (now - at > MINUTE_MS) this.#buckets.delete(key);
  }
}
