import { fold } from "../../text/fold.ts";
import { SliceCache } from "../../text/slice-cache.ts";
import type { Reference } from "../records.ts";
import { lemmaOf } from "./words.ts";

/** A word, a punctuation mark, or a whole name. */
export interface Token {
  text: string;
  /** Folded; empty for a name, so that no phrase matches inside one. */
  word: string;
  lemma: string;
  start: number;
  /** Set on a name: what it may refer to, likeliest first. */
  names?: Reference[];
}

const TOKEN =
  /(?:[\w.+-]{1,64})?@\w[\w/-]*(?:\.\w[\w-]*)*|\d:\d\b|n['’]t\b|['’](?:s|m|re|ve|ll|d)\b|[\p{L}\p{N}](?:(?!n['’]t\b)[\p{L}\p{N}\p{M}]|[-_./&](?=[\p{L}\p{N}])|['’](?=\p{Lu}\p{Ll}))*|\S/gu;
/** What is left of "can't" and "won't", and their like. */
const CONTRACTED: Record<string, string> = { "n't": "not", ca: "can", wo: "will", cannot: "not", "&": "and" };

const forms = new SliceCache((written) => {
  const folded = fold(written).replace("’", "'");
  const word = Object.hasOwn(CONTRACTED, folded) ? (CONTRACTED[folded] ?? folded) : folded;
  return { word, lemma: lemmaOf(word) };
}, 12);

export function splitWords(text: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(text); found; found = TOKEN.exec(text)) {
    const { word, lemma } = forms.get(text, found.index, TOKEN.lastIndex);
    tokens.push({ text: found[0], word, lemma, start: found.index });
  }
  return tokens;
}

export function isWord(token: Token | undefined): boolean {
  return token !== undefined && /[\p{L}\p{N}]/u.test(token.text);
}

/** Names that differ only in case, accents, punctuation or a leading "the" share a key. */
export function nameKey(name: string): string {
  const words = fold(name.replaceAll("&", " and ")).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  return (words[0] === "the" && words.length > 1 ? words.slice(1) : words).join(" ");
}
