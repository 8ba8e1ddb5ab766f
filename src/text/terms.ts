import { stemmer } from "stemmer";
import { fold } from "./fold.ts";
import { STOP_WORDS } from "./stop-words.ts";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ーｰﾞﾟ\u3099\u309a`;
const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, "u");
const WORD = /[\p{L}\p{N}\p{M}]+(?:(?:[_.\-'’]|(?<=\d),(?=\d{3}))[\p{L}\p{N}\p{M}]+)*/gu;
const PART_BOUNDARY = /[_.-]|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const LONGEST_TERM = 64;
const CACHE_LIMIT = 200_000;

const cache = new Map<string, readonly string[]>();

/** The words of a text as written. `swap_scheduler`, `3.5` and a run of Chinese are one word each. */
export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** What the keyword index holds for a text. Both databases index these, so both rank alike. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const word of wordsOf(text)) for (const term of termsOfWord(word)) terms.push(term);
  return terms;
}

/** The distinct terms worth searching for: stop words go, unless nothing else is left. */
export function queryTermsOf(query: string): string[] {
  const telling = topicWordsOf(query);
  return [...new Set(termsOf(telling.length > 0 ? telling.join(" ") : query))];
}

export function topicWordsOf(text: string): string[] {
  const shouted = text === text.toUpperCase();
  const isAcronym = (word: string): boolean => !shouted && /^[A-Z]{2,}$/.test(word);
  return wordsOf(text).filter((word) => isAcronym(word) || !STOP_WORDS.has(fold(withoutApostrophes(word))));
}

function termsOfWord(word: string): readonly string[] {
  let terms = cache.get(word);
  if (!terms) {
    terms = word.split(UNSPACED_RUN).flatMap((run, index) => (index % 2 ? characterGrams(run) : wholeAndParts(run)));
    if (cache.size >= CACHE_LIMIT) cache.clear();
    cache.set(word, terms);
  }
  return terms;
}

/** Scripts without spaces are indexed as overlapping pairs; a Chinese character is also a word by itself. */
function characterGrams(run: string): string[] {
  const characters = [...fold(run)];
  if (characters.length === 1) return characters;
  const pairs = characters.slice(1).map((character, index) => `${characters[index]}${character}`);
  return pairs.concat(characters.filter((character) => /\p{sc=Han}/u.test(character)));
}

function wholeAndParts(word: string): string[] {
  const plain = withoutApostrophes(word).replaceAll(",", "");
  if (/^\d+(\.\d+)+$/.test(plain)) return [plain.replaceAll(".", "_").slice(0, LONGEST_TERM)];
  const parts = plain.split(PART_BOUNDARY).map(lettersAndDigits).filter(Boolean);
  return (parts.length > 1 ? [parts.join(""), ...parts] : parts).map(stem);
}

function withoutApostrophes(word: string): string {
  return word.replace(/['’]s$/i, "").replace(/['’]/g, "");
}

function lettersAndDigits(part: string): string {
  return fold(part).replace(/[^\p{L}\p{N}\p{M}]/gu, "");
}

function stem(part: string): string {
  if (part.length > LONGEST_TERM) return [...part.slice(0, 2 * LONGEST_TERM)].slice(0, LONGEST_TERM).join("");
  if (/^\d+$/.test(part)) return part.replace(/^0+(?=\d)/, "");
  return /^[a-z]+$/.test(part) ? stemmer(part) : part;
}
