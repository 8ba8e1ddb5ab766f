// Arithmetic on signs that are packed 32 to a word, a set bit for plus. A search runs it for every passage in view.

const BYTE_VALUES = 256;

/** Rounded up to whole threes, which `countUnlike` takes at a time. */
export function wordsFor(dimensions: number): number {
  return 3 * Math.ceil(dimensions / 96);
}

/** How many of the signs from the word at `start` differ from `others`. */
export function countUnlike(signs: Int32Array, start: number, others: Int32Array): number {
  let count = 0;
  for (let word = 0; word < others.length; word += 3) {
    const a = (signs[start + word] ?? 0) ^ (others[word] ?? 0);
    const b = (signs[start + word + 1] ?? 0) ^ (others[word + 1] ?? 0);
    const c = (signs[start + word + 2] ?? 0) ^ (others[word + 2] ?? 0);
    // Added bit by bit, three words leave a word of ones and a word of twos. No nibble's count passes 12.
    const nibbles = (countByNibble(a ^ b ^ c) + (countByNibble((a & b) | ((a ^ b) & c)) << 1)) | 0;
    count += Math.imul((nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f), 0x01010101) >>> 24;
  }
  return count;
}

function countByNibble(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  return ((pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)) | 0;
}

/** For each eight of a vector's numbers, their product with each of the bytes that eight signs can make. */
export function sumsByByte(vector: Float32Array): Float32Array {
  const sums = new Float32Array(4 * wordsFor(vector.length) * BYTE_VALUES);
  for (let first = 0; first < vector.length; first += 8) {
    const row = (first / 8) * BYTE_VALUES;
    sums[row] = vector.subarray(first, first + 8).reduce((sum, value) => sum - value, 0);
    for (let byte = 1; byte < BYTE_VALUES; byte++) {
      const highest = 31 - Math.clz32(byte);
      sums[row + byte] = (sums[row + byte - (1 << highest)] ?? 0) + 2 * (vector[first + highest] ?? 0);
    }
  }
  return sums;
}

/** The product of the vector behind `sums` with the signs from the word at `start`. */
export function productWithSigns(sums: Float32Array, signs: Int32Array, start: number): number {
  let product = 0;
  for (let byte = 0; byte * BYTE_VALUES < sums.length; byte++)
    product += sums[byte * BYTE_VALUES + (((signs[start + (byte >>> 2)] ?? 0) >>> (8 * byte)) & 255)] ?? 0;
  return product;
}
