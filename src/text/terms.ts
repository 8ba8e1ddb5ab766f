import { stemmer } from "stemmer";
import { fold } from "./fold.ts";
import { SliceCache } from "./slice-cache.ts";
import { STOP_WORDS } from "./stop-words.ts";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ーｰﾞﾟ\u3099\u309a`;
const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, "u");
const WORD = /[\p{L}\p{N}\p{M}]+(?:(?:[_.\-'’]|(?<=\d),(?=\d{3}))[\p{L}\p{N}\p{M}]+)*/gu;
const PART_BOUNDARY = /[_.-]|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const LONGEST_TERM = 64;

const [APART, JOINS, IN_WORD] = [0, 1, 2];
const ASCII_ROLES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[a-z\d]/i.test(character) ? IN_WORD : /[_.',-]/.test(character) ? JOINS : APART;
});

/** A stretch is one word in ASCII text. Elsewhere it can be several, with the punctuation between them. */
const termsOfStretch = new SliceCache((stretch) => wordsOf(stretch).flatMap(termsOfWord), 17);
const stems = new SliceCache(stem, 15);

/** The words of a text as written. `swap_scheduler`, `3.5` and a run of Chinese are one word each. */
export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** What the keyword index holds for a text. Both databases index these, so both rank alike. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (let start = 0; start < text.length; start++) {
    if (roleAt(text, start) !== IN_WORD) continue;
    let end = start + 1;
    while (roleAt(text, end) === IN_WORD || (roleAt(text, end) === JOINS && roleAt(text, end + 1) === IN_WORD)) end++;
    for (const term of termsOfStretch.get(text, start, end)) terms.push(term);
    start = end;
  }
  return terms;
}

/** Beyond ASCII, every character is left for `WORD` to judge. */
function roleAt(text: string, at: number): number {
  if (at >= text.length) return APART;
  const code = text.charCodeAt(at);
  return code < ASCII_ROLES.length ? (ASCII_ROLES[code] ?? APART) : IN_WORD;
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

function termsOfWord(word: string): string[] {
  if (/^[A-Za-z][a-z]*$/.test(word)) return [stems.get(word.toLowerCase(), 0, word.length)];
  return word.split(UNSPACED_RUN).flatMap((run, index) => (index % 2 ? characterGrams(run) : wholeAndParts(run)));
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
  return (parts.length > 1 ? [parts.join(""), ...parts] : parts).map((part) => stems.get(part, 0, part.length));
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
