/** Named texts that a document defines once and uses many times. Their total is capped, since uses can multiply. */
export class Substitutions {
  readonly #values = new Map<string, string>();
  #budget: number;

  constructor(documentChars: number) {
    this.#budget = documentChars + 100_000;
  }

  define(name: string, value: string): void {
    this.#values.set(name.toLowerCase(), value);
  }

  expand(name: string): string | undefined {
    const value = this.#values.get(name.toLowerCase());
    if (value === undefined || value.length > this.#budget) return undefined;
    this.#budget -= value.length;
    return value;
  }
}
