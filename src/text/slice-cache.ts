const LONGEST_KEPT = 48;

/**
 * Remembers what a function gave for short slices of text, in bounded memory. Unlike a `Map` it looks a slice up where
 * it stands, and cutting out and hashing each word was most of the cost of analysing a text.
 */
export class SliceCache<Value> {
  readonly #compute: (slice: string) => Value;
  readonly #shift: number;
  /** Each slice has one slot, and takes it over from whatever was there. */
  readonly #slices: (string | undefined)[];
  readonly #values: (Value | undefined)[];

  /** It has two to the power of `bits` slots. */
  constructor(compute: (slice: string) => Value, bits: number) {
    this.#compute = compute;
    this.#shift = 32 - bits;
    this.#slices = new Array(2 ** bits);
    this.#values = new Array(2 ** bits);
  }

  get(text: string, start: number, end: number): Value {
    if (end - start > LONGEST_KEPT) return this.#compute(text.slice(start, end));
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    const slot = hash >>> this.#shift;
    const known = this.#values[slot];
    if (known !== undefined && standsAt(this.#slices[slot] ?? "", text, start, end)) return known;

    const slice = copyOf(text, start, end);
    const value = this.#compute(slice);
    this.#slices[slot] = slice;
    this.#values[slot] = value;
    return value;
  }
}

function standsAt(slice: string, text: string, start: number, end: number): boolean {
  if (slice.length !== end - start) return false;
  for (let at = start; at < end; at++) if (slice.charCodeAt(at - start) !== text.charCodeAt(at)) return false;
  return true;
}

/** `slice` would keep the whole text alive. */
function copyOf(text: string, start: number, end: number): string {
  const codes: number[] = [];
  for (let at = start; at < end; at++) codes.push(text.charCodeAt(at));
  return String.fromCharCode(...codes);
}
