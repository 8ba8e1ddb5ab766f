import type { AnswerSpan } from "../types.ts";
import type { Encoder } from "./encoder.ts";
import { MAX_PAIR_TOKENS, type Tokenizer } from "./tokenizer.ts";

const MAX_SPAN_TOKENS = 30;
/** For a text without words: below any margin that a model gives, yet finite, so that it survives JSON. */
const NO_SPAN: AnswerSpan = { start: 0, end: 0, margin: -100 };

/** Cuts only where BERT's and RoBERTa's tokenizers also cut, so word by word gives the tokens of the whole text. */
const WORD = /'(?:s|t|re|ve|m|ll|d)\b|[\p{L}\p{M}\p{N}]{1,100}|[^\s\p{L}\p{M}\p{N}]{1,100}/gu;

/** A token, with the offsets of the whole word that it is part of. */
interface PlacedToken {
  id: number;
  start: number;
  end: number;
}

export async function extractSpan(encoder: Encoder, question: string, text: string): Promise<AnswerSpan> {
  const maxTokens = Math.min(encoder.traits.maxTokens, MAX_PAIR_TOKENS);
  const tokens = placeTokens(encoder.tokenizer, text, maxTokens);
  const ids = tokens.map((token) => token.id);
  const input = encoder.tokenizer.pair(question, ids, maxTokens);
  const outputs = await encoder.run(input);
  const starts = outputs.get("start_logits");
  const ends = outputs.get("end_logits");
  if (!starts || !ends) throw new Error("it is not a question-answering model. Choose one trained on SQuAD 2.0.");

  // The model says "no answer" by pointing at the first marker.
  const noAnswer = (starts[0] ?? 0) + (ends[0] ?? 0);
  const read = tokens.slice(0, input.textEnd - input.textStart);
  let best = NO_SPAN;
  for (const [from, first] of read.entries()) {
    const position = input.textStart + from;
    for (const [distance, last] of read.slice(from, from + MAX_SPAN_TOKENS).entries()) {
      const margin = (starts[position] ?? 0) + (ends[position + distance] ?? 0) - noAnswer;
      if (margin > best.margin) best = { start: first.start, end: last.end, margin };
    }
  }
  return best;
}

/** The tokenizer library gives no offsets, so the text is tokenised a word at a time. */
function placeTokens(tokenizer: Tokenizer, text: string, limit: number): PlacedToken[] {
  const tokens: PlacedToken[] = [];
  for (const { 0: word, index: start } of text.matchAll(WORD)) {
    if (tokens.length >= limit) break;
    const space = /\s/.test(text.charAt(start - 1)) ? " " : "";
    for (const id of tokenizer.encode(space + word, limit)) tokens.push({ id, start, end: start + word.length });
  }
  return tokens;
}
