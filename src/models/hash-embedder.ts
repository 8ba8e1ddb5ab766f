import { crc32 } from "node:zlib";
import type { Embedder } from "./types.ts";
import { toUnitVector } from "./unit-vector.ts";

const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;

/** Feature hashing, for tests that must run offline: texts are close when they share words, whatever they mean. */
export function createHashEmbedder(dimensions: number): Embedder {
  return {
    id: `hash:${dimensions}`,
    async embed(texts, _role, signal) {
      signal?.throwIfAborted();
      return texts.map((text) => hashWords(text, dimensions));
    },
  };
}

function hashWords(text: string, dimensions: number): Float32Array {
  const vector = new Float32Array(dimensions);
  const folded = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  for (const word of new Set(folded.match(WORD))) {
    const hash = crc32(word);
    const slot = (hash >>> 1) % dimensions;
    // Signs make colliding words cancel on average instead of adding up to a false likeness.
    vector[slot] = (vector[slot] ?? 0) + (hash & 1 ? 1 : -1);
  }
  if (vector.every((value) => value === 0)) vector[0] = 1;
  return toUnitVector(vector);
}
