import type { TextRole } from "../types.ts";
import { toUnitVector } from "../unit-vector.ts";
import type { Encoder } from "./encoder.ts";

const MAX_TOKENS = 256;

export async function embedText(encoder: Encoder, text: string, role: TextRole): Promise<Float32Array> {
  const { maxTokens, pooling, prefixes } = encoder.traits;
  const input = encoder.tokenizer.single(prefixes[role] + text, Math.min(maxTokens, MAX_TOKENS));
  const outputs = await encoder.run(input);
  const states = outputs.get("last_hidden_state") ?? outputs.get("token_embeddings");
  if (!states) throw new Error("it is not an embedding model. Choose a Sentence Transformers model.");

  const width = states.length / input.ids.length;
  const pooledTokens = pooling === "first" ? 1 : input.ids.length;
  const sum = new Float32Array(width);
  for (let token = 0; token < pooledTokens; token++) {
    for (let slot = 0; slot < width; slot++) sum[slot] = (sum[slot] ?? 0) + (states[token * width + slot] ?? 0);
  }
  return toUnitVector(sum);
}
