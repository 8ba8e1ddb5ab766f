import { type Kind, kindOfNoun } from "../language/kinds.ts";
import type { Lexicon } from "../language/lexicon.ts";
import { splitWords } from "../language/tokens.ts";
import { AUXILIARIES, PREPOSITIONS } from "../language/words.ts";

const SOMEONE = /^(?:who|someone|somebody|anyone|man|woman|guy)$/;
const OPENING_WORDS = 6;

/** Whether a query describes a person or a company: "the engineer who…", "which startup…". */
export function describedKind(query: string, lexicon: Lexicon): Kind | undefined {
  const words = splitWords(query.replace(/^(?:tell me about|find(?: me)?|show me|looking for)\b/i, "")).slice(
    0,
    OPENING_WORDS,
  );
  for (const { word } of words) {
    const kind = kindOfNoun(word);
    if (kind === "person" || kind === "company") return kind;
    const isRole = lexicon
      .readingsOf(word)
      .some(
        ({ type, form, inverse, loose }) =>
          !inverse && type.subject[0] === "person" && (form === "title" || (form === "noun" && !loose)),
      );
    if (SOMEONE.test(word) || isRole) return "person";
    if (PREPOSITIONS.has(word) || AUXILIARIES.has(word)) break;
  }
  return undefined;
}
