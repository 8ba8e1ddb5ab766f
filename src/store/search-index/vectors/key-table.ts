/** From a key's hash to a number. A million entries in a `Map` take three times the memory and time. */
export class KeyTable {
  #keys = new Float64Array(1024);
  #values = new Int32Array(1024).fill(-1);
  #count = 0;

  /** -1 when it is not there. */
  get(key: number): number {
    return this.#values[this.#placeOf(key)] ?? -1;
  }

  set(key: number, value: number): void {
    this.reserve(1);
    const place = this.#placeOf(key);
    if (this.#values[place] === -1) this.#count += 1;
    this.#keys[place] = key;
    this.#values[place] = value;
  }

  reserve(more: number): void {
    const [keys, values] = [this.#keys, this.#values];
    const needed = 1.5 * (this.#count + more);
    if (needed <= keys.length) return;
    const size = 2 ** Math.ceil(Math.log2(needed));
    [this.#keys, this.#values, this.#count] = [new Float64Array(size), new Int32Array(size).fill(-1), 0];
    values.forEach((value, place) => {
      if (value >= 0) this.set(keys[place] ?? 0, value);
    });
  }

  #placeOf(key: number): number {
    const mask = this.#keys.length - 1;
    let place = key & mask;
    while (this.#values[place] !== -1 && this.#keys[place] !== key) place = (place + 1) & mask;
    return place;
  }
}
