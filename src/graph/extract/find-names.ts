import { STOP_WORDS } from "../../text/stop-words.ts";
import { kindOfNoun } from "../language/kinds.ts";
import type { Lexicon } from "../language/lexicon.ts";
import { isWord, splitWords, type Token } from "../language/tokens.ts";
import { isAdverb, isPastForm, MONTHS, PREPOSITIONS, wordSet } from "../language/words.ts";
import type { Reference } from "../records.ts";

const LINK =
  /(?<!!)\[([^[\]\n]{1,120})\]\(<?([^)\s>]{1,300})[^)\n]{0,200}\)|\[\[([^[\]|#\n]{1,120})(?:#[^[\]|\n]{0,120})?(?:\\?\|([^[\]\n]{1,120}))?\]\]/g;
const PARTICLES = wordSet("de da del della di van von der den bin al el la le dos du ter");
const NEVER_NAMES = wordSet(`monday tuesday wednesday thursday friday saturday sunday series q1 q2 q3 q4 mr mrs ms dr
  prof senior junior vice tbd tbc none n/a nobody everyone unknown`);
const OPENERS = wordSet("thanks ask see ping contact former prior despite following although though unlike per today");
const BEFORE_A_DATE = wordSet("in since until till last next this every early late of from by on");
const LONGEST_NAME = 6;

/** The links in verbatim text, by label. Links to other sites name nothing here. */
export function linksIn(verbatim: string): Map<string, string> {
  const links = new Map<string, string>();
  if (!verbatim.includes("[")) return links;
  for (const [, label, address, page, pageLabel] of verbatim.matchAll(LINK)) {
    const target = address ?? page ?? "";
    const text = (label ?? pageLabel ?? page ?? "").replace(/[*`]/g, "").trim();
    if (text && !/^(?:[a-z][a-z+]*:(?! )|#)/.test(target)) links.set(text, target);
  }
  return links;
}

/** A sentence's tokens, in which each link, handle and run of capitalised words has become one name. */
export function tokensWithNames(sentence: string, links: ReadonlyMap<string, string>, lexicon: Lexicon): Token[] {
  const words = splitWords(sentence);
  const labels = [...links.keys()].filter((label) => sentence.includes(label)).sort((a, b) => b.length - a.length);
  const tokens: Token[] = [];
  const endOf = (token: Token | undefined): number => (token ? token.start + token.text.length : 0);

  for (let at = 0; at < words.length; ) {
    const first = words[at];
    if (!first) break;
    const opens = !isWord(words[at - 1]) && words[at - 1]?.word !== ",";
    let length = nameLength(words, at, opens, lexicon);
    const label = labels.find((candidate) => sentence.startsWith(candidate, first.start));
    let linked = 0;
    while (label && words[at + linked] && endOf(words[at + linked]) <= first.start + label.length) linked++;
    // A label may also be the start of a longer name that is not the link.
    const isLink = linked > 0 && (linked >= length || kindOfNoun(words[at + linked]?.word ?? "") !== undefined);
    if (isLink) length = linked;
    if (length === 0) {
      tokens.push(first);
      at++;
      continue;
    }
    const text = sentence.slice(first.start, endOf(words[at + length - 1]));
    const names = isLink && label ? [{ name: label, target: links.get(label) }] : guesses(text, opens);
    tokens.push({ text, word: "", lemma: "", start: first.start, names });
    at += length;
  }
  return tokens;
}

function guesses(name: string, opensSentence: boolean): Reference[] {
  const [, ...rest] = name.split(" ");
  if (name.includes("@")) return [{ name }];
  if (!/^\p{Lu}/u.test(name))
    return [{ name, doubtful: !/[-_]/.test(name) || !kindOfNoun(name.split(/[-_]/).at(-1) ?? "") }];
  if (rest.length === 0 && opensSentence) return [{ name, doubtful: true, opens: true }];
  if (rest.length === 0) return [{ name, doubtful: MONTHS.includes(name.toLowerCase()) }];
  // The capital on a sentence's first word proves nothing.
  return opensSentence && rest.length > 1 ? [{ name, doubtful: true }, { name: rest.join(" ") }] : [{ name }];
}

function nameLength(words: readonly Token[], at: number, opens: boolean, lexicon: Lexicon): number {
  const [before, first, next] = [words[at - 1], words[at], words[at + 1]];
  if (!first) return 0;
  if (first.text.length > 1 && first.text.includes("@")) return 1;
  if (!/^\p{Lu}/u.test(first.text)) {
    if (!/^\p{L}/u.test(first.text) || STOP_WORDS.has(first.word) || lexicon.readingsOf(first.word).length > 0)
      return 0;
    const kind = next && before?.word === "the" ? kindOfNoun(next.word) : undefined;
    if (kind === "team" || kind === "service" || kind === "project") return 2;
    return /^[a-z][a-z\d]+(?:[-_][a-z\d]+)+$/.test(first.text) && !isPastForm(first.word) && !kindOfNoun(first.word)
      ? 1
      : 0;
  }
  const capitalised = (token: Token | undefined): boolean =>
    token !== undefined && /^\p{Lu}/u.test(token.text) && token.text !== "I" && !isTitle(token.word, lexicon);
  if (!capitalised(first)) return 0;
  const isGivenName = first.word === "will" || first.word === "may";
  if (STOP_WORDS.has(first.word) && (opens || first.text.length === 1) && !(isGivenName && capitalised(next))) return 0;
  if (opens && opensAsCommonWord(first.word, capitalised(next), lexicon)) return 0;
  const dated = BEFORE_A_DATE.has(before?.word ?? "") || /^\d/.test(before?.word ?? "") || /^\d/.test(next?.word ?? "");
  const mayBeGivenName = /^(?:april|may|june|august)$/.test(first.word) && !/^\d/.test(before?.word ?? "");
  if (MONTHS.includes(first.word) && dated && !(mayBeGivenName && capitalised(next))) return 0;

  let length = 1;
  while (length < LONGEST_NAME) {
    if (capitalised(words[at + length])) length++;
    else if (
      PARTICLES.has(words[at + length]?.text ?? "") &&
      (capitalised(words[at + length + 1]) || PARTICLES.has(words[at + length + 1]?.text ?? ""))
    )
      length++;
    else break;
  }
  return length;
}

function isTitle(word: string, lexicon: Lexicon): boolean {
  if (NEVER_NAMES.has(word)) return true;
  if (/(?:s|ing)$/.test(word) || kindOfNoun(word)) return false;
  return lexicon.readingsOf(word).some(({ form, loose }) => form === "title" || (form === "noun" && !loose));
}

function opensAsCommonWord(word: string, nameFollows: boolean, lexicon: Lexicon): boolean {
  if (OPENERS.has(word) || PREPOSITIONS.has(word) || (isAdverb(word) && (!nameFollows || word.length > 7))) return true;
  const readings = lexicon.readingsOf(word);
  if (readings.some(({ form }) => form === "verb")) return true;
  return (
    !nameFollows &&
    (readings.length > 0 ||
      (isPastForm(word) && word.length > 4) ||
      /^(?:work|report|depend|rel[iy]|look|responsible|built|part|belong)(?:s|es|ing)?$/.test(word))
  );
}
