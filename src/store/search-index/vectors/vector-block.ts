import { hashVectorKey } from "../hash.ts";
import { packArrays, unpackArrays } from "../packed-arrays.ts";
import { wordsFor } from "./signs.ts";

export const VECTORS_PER_BLOCK = 256;

export interface StoredVector {
  id: number;
  key: string;
  vector: Float32Array;
}

/**
 * Vectors at one bit for each number, as in RaBitQ: a vector is the block's centre plus a residual, of which only the
 * signs and four measures are kept. Without the centre, the signs of some models' vectors would nearly all agree.
 */
export interface VectorBlock {
  vectorIds: Float64Array;
  keys: Float64Array;
  centre: Float32Array;
  /** The residual's product with the centre. */
  alongCentre: Float32Array;
  /** The residual's length. */
  norms: Float32Array;
  /** Turns a product with the signs into an estimate of the product with the residual. */
  scales: Float32Array;
  signs: Int32Array;
  /** The product of the signs with the centre. */
  signsAlongCentre: Float32Array;
}

export function encodeBlock(vectors: readonly StoredVector[]): Buffer {
  const [count, dimensions] = [vectors.length, vectors[0]?.vector.length ?? 0];
  const centre = new Float32Array(dimensions);
  for (const { vector } of vectors)
    for (let at = 0; at < dimensions; at++) centre[at] = (centre[at] ?? 0) + (vector[at] ?? 0) / count;

  const words = wordsFor(dimensions);
  const signs = new Int32Array(count * words);
  const residuals = vectors.map(({ vector }, entry) => measureResidual(vector, centre, signs, entry * words));
  return packArrays([
    Float64Array.from(vectors, ({ id }) => id),
    Float64Array.from(vectors, ({ key }) => hashVectorKey(key)),
    centre,
    Float32Array.from(residuals, ({ alongCentre }) => alongCentre),
    Float32Array.from(residuals, ({ norm }) => norm),
    Float32Array.from(residuals, ({ norm, absoluteSum }) => norm ** 2 / (absoluteSum || 1)),
    signs,
    Float32Array.from(residuals, ({ signsAlongCentre }) => signsAlongCentre),
  ]);
}

export function decodeBlock(stored: Buffer): VectorBlock {
  const next = unpackArrays(stored);
  return {
    vectorIds: next(Float64Array),
    keys: next(Float64Array),
    centre: next(Float32Array),
    alongCentre: next(Float32Array),
    norms: next(Float32Array),
    scales: next(Float32Array),
    signs: next(Int32Array),
    signsAlongCentre: next(Float32Array),
  };
}

/** Also writes its signs, from the word at `start`. */
function measureResidual(
  vector: Float32Array,
  centre: Float32Array,
  signs: Int32Array,
  start: number,
): { alongCentre: number; norm: number; absoluteSum: number; signsAlongCentre: number } {
  let alongCentre = 0;
  let squares = 0;
  let absoluteSum = 0;
  let signsAlongCentre = 0;
  for (let first = 0; first < centre.length; first += 32) {
    let word = 0;
    for (let at = first, end = Math.min(first + 32, centre.length); at < end; at++) {
      const middle = centre[at] ?? 0;
      const residual = (vector[at] ?? 0) - middle;
      alongCentre += residual * middle;
      squares += residual * residual;
      absoluteSum += Math.abs(residual);
      signsAlongCentre += (2 * Number(residual > 0) - 1) * middle;
      word |= Number(residual > 0) << at;
    }
    signs[start + first / 32] = word;
  }
  return { alongCentre, norm: Math.sqrt(squares), absoluteSum, signsAlongCentre };
}
