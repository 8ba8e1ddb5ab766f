export interface Listed {
  id: number;
  score: number;
  /** Whatever number came with it. */
  tag: number;
}

/** Keeps the highest scores of the many that it is offered. Of equal ones, the lower id wins. */
export class Shortlist {
  readonly #size: number;
  readonly #scores: Float64Array;
  readonly #ids: Float64Array;
  readonly #tags: Int32Array;
  #count = 0;
  #lowestScore = Number.NEGATIVE_INFINITY;
  #lastId = Number.POSITIVE_INFINITY;

  constructor(size: number) {
    this.#size = size;
    const room = 2 * size + 1;
    [this.#scores, this.#ids, this.#tags] = [new Float64Array(room), new Float64Array(room), new Int32Array(room)];
  }

  /** Anything lower would be turned away. */
  get lowestScore(): number {
    return this.#lowestScore;
  }

  offer(score: number, id: number, tag = 0): void {
    if (!(score > this.#lowestScore || (score === this.#lowestScore && id <= this.#lastId))) return;
    const at = this.#count++;
    this.#scores[at] = score;
    this.#ids[at] = id;
    this.#tags[at] = tag;
    if (this.#count === this.#scores.length) this.#trim();
  }

  /** In no order. */
  kept(): Listed[] {
    this.#trim();
    return Array.from({ length: this.#count }, (_, at) => ({
      id: this.#ids[at] ?? 0,
      score: this.#scores[at] ?? 0,
      tag: this.#tags[at] ?? 0,
    }));
  }

  ranked(): { id: number; score: number }[] {
    return this.kept()
      .sort((a, b) => b.score - a.score || a.id - b.id)
      .map(({ id, score }) => ({ id, score }));
  }

  #trim(): void {
    const count = this.#count;
    if (count <= this.#size) return;
    const [scores, ids, tags] = [this.#scores, this.#ids, this.#tags];
    const best = scores
      .slice(0, count)
      .sort()
      .subarray(count - this.#size);
    const lowest = best[0] ?? Number.POSITIVE_INFINITY;
    const tied = ids.subarray(0, count).filter((_, at) => scores[at] === lowest);
    this.#lowestScore = lowest;
    this.#lastId = tied.sort()[best.lastIndexOf(lowest)] ?? 0;
    this.#count = 0;
    for (let at = 0; at < count; at++) this.offer(scores[at] ?? 0, ids[at] ?? 0, tags[at]);
  }
}
