import { hashToNumber } from "../../../text/hash.ts";

/** A block of this size fills one of SQLite's pages. A longer list has a block to itself. */
const BLOCK_BYTES = 4000;
const HASH_BYTES = 6;
const LONGEST_VARINT = 5;

/** The index holds a term by this number alone. */
export function hashTerm(term: string): number {
  return hashToNumber(term, 8 * HASH_BYTES);
}

export interface PostingBlocks {
  blocks: Buffer[];
  /** The first term in each block. */
  firstTerms: Float64Array;
}

/**
 * Writes terms in the order of their hashes: the hash, the length of its list, and the list. A posting is twice the
 * gap to the last position, plus one if a frequency above one follows. All but the hash are LEB128 varints.
 */
export class PostingsWriter {
  readonly #blocks: Buffer[] = [];
  readonly #firstTerms: number[] = [];
  readonly #list: Buffer;
  #listBytes = 0;
  #position = 0;
  #block = Buffer.alloc(0);
  #blockBytes = 0;

  constructor(passages: number) {
    this.#list = Buffer.allocUnsafe(2 * LONGEST_VARINT * passages);
  }

  /** Positions rise within a term. */
  add(position: number, frequency: number): void {
    this.#listBytes = writeVarint(this.#list, this.#listBytes, 2 * (position - this.#position) + Number(frequency > 1));
    if (frequency > 1) this.#listBytes = writeVarint(this.#list, this.#listBytes, frequency);
    this.#position = position;
  }

  /** Files what was added since the last call under this term. */
  endTerm(term: number): void {
    const [list, length] = [this.#list, this.#listBytes];
    if (length === 0) return;
    const needed = HASH_BYTES + LONGEST_VARINT + length;
    if (this.#blockBytes + needed > this.#block.length) {
      this.#endBlock();
      this.#block = Buffer.allocUnsafe(Math.max(needed, BLOCK_BYTES));
      this.#firstTerms.push(term);
    }
    const block = this.#block;
    const start = writeVarint(block, block.writeUIntLE(term, this.#blockBytes, HASH_BYTES), length);
    // Most lists are a few bytes, for which a call to `copy` costs far more than the copying.
    for (let at = 0; at < length; at++) block[start + at] = list[at] ?? 0;
    this.#blockBytes = start + length;
    this.#listBytes = 0;
    this.#position = 0;
  }

  finish(): PostingBlocks {
    this.#endBlock();
    return { blocks: this.#blocks, firstTerms: Float64Array.from(this.#firstTerms) };
  }

  #endBlock(): void {
    if (this.#blockBytes > 0) this.#blocks.push(this.#block.subarray(0, this.#blockBytes));
    this.#blockBytes = 0;
  }
}

function writeVarint(bytes: Buffer, start: number, value: number): number {
  let [at, rest] = [start, value];
  for (; rest > 127; rest >>>= 7) bytes[at++] = (rest & 127) | 128;
  bytes[at] = rest;
  return at + 1;
}

/** Steps through blocks term by term, and through each term's postings. */
export class PostingsCursor {
  /** Infinite once the blocks have run out. */
  term = Number.POSITIVE_INFINITY;
  position = 0;
  frequency = 0;
  readonly #blocks: readonly Buffer[];
  #nextBlock = 0;
  #block: Buffer = Buffer.alloc(0);
  #at = 0;
  #listStart = 0;
  #listEnd = 0;

  constructor(blocks: readonly Buffer[]) {
    this.#blocks = blocks;
    this.nextTerm();
  }

  nextTerm(): void {
    while (this.#listEnd + HASH_BYTES >= this.#block.length) {
      const block = this.#blocks[this.#nextBlock++];
      if (!block) {
        this.term = Number.POSITIVE_INFINITY;
        return;
      }
      this.#block = block;
      this.#listEnd = 0;
    }
    this.term = this.#block.readUIntLE(this.#listEnd, HASH_BYTES);
    this.#at = this.#listEnd + HASH_BYTES;
    const length = this.#readVarint();
    this.#listStart = this.#at;
    this.#listEnd = Math.min(this.#at + length, this.#block.length);
    this.position = 0;
  }

  /** Back to before the term's first posting. */
  rewind(): void {
    this.#at = this.#listStart;
    this.position = 0;
  }

  nextPosting(): boolean {
    if (this.#at >= this.#listEnd) return false;
    const code = this.#readVarint();
    this.position += code >>> 1;
    this.frequency = code & 1 ? this.#readVarint() : 1;
    return true;
  }

  #readVarint(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#block[this.#at++] ?? 0;
      value |= (byte & 127) << shift;
      // Whatever damage has done to the bytes, a length never leads backwards.
      if (byte < 128) return value & 0x7fffffff;
    }
  }
}
