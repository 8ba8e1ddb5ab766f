import type { Encoder } from "./encoder.ts";
import { MAX_PAIR_TOKENS } from "./tokenizer.ts";

export async function scorePair(encoder: Encoder, query: string, text: string): Promise<number> {
  const { tokenizer, traits } = encoder;
  const maxTokens = Math.min(traits.maxTokens, MAX_PAIR_TOKENS);
  const outputs = await encoder.run(tokenizer.pair(query, tokenizer.encode(text, maxTokens), maxTokens));
  const [score, ...others] = outputs.get("logits") ?? [];
  if (score === undefined || others.length > 0) {
    throw new Error("it is not a reranking model. Choose a cross-encoder that gives one score.");
  }
  return score;
}
