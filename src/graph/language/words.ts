export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const IRREGULAR_PAST = new Map(
  `ran:run led:lead built:build took:take left:leave went:go came:come sat:sit gave:give wrote:write made:make
   spent:spend held:hold kept:keep sent:send met:meet spoke:speak brought:bring became:become found:find said:say
   told:tell oversaw:oversee got:get fed:feed began:begin thought:think felt:feel drew:draw chose:choose was:be were:be`
    .split(/\s+/)
    .map((pair): [string, string] => [pair.slice(0, pair.indexOf(":")), pair.slice(pair.indexOf(":") + 1)]),
);
const IRREGULAR = new Map([
  ...IRREGULAR_PAST,
  ...Object.entries({ used: "use", using: "use", uses: "use", taken: "take", given: "give", overseen: "oversee" }),
  ...Object.entries({ goes: "go", going: "go", gone: "go", people: "person", is: "be", are: "be", am: "be" }),
]);

/** One form for a word's inflections. Unlike a stemmer it keeps "manager" apart from "manages". */
export function lemmaOf(word: string): string {
  let base = IRREGULAR.get(word) ?? word;
  if (base.length <= 3) return base;
  if (base.endsWith("ies") || base.endsWith("ied")) return `${base.slice(0, -3)}y`;
  if (base.endsWith("s") && !base.endsWith("ss")) base = base.slice(0, -1);
  if (base.endsWith("ing") && base.length > 5) base = base.slice(0, -3);
  else if (base.endsWith("ed") && !base.endsWith("eed")) base = base.slice(0, -2);
  if (base.length > 3 && base.endsWith("e")) base = base.slice(0, -1);
  return base.length > 3 && base.at(-1) === base.at(-2) ? base.slice(0, -1) : base;
}

export function isPastForm(word: string): boolean {
  return IRREGULAR_PAST.has(word) || (word.length > 3 && word.endsWith("ed") && !word.endsWith("eed"));
}

const ADVERBS = wordSet(`also now still then just already always both all each first later since again today currently
  himself herself themselves myself ourselves itself often once never not no longer ever together live here too`);

export function isAdverb(word: string): boolean {
  return ADVERBS.has(word) || (word.length > 5 && word.endsWith("ly") && word !== "supply");
}

/** Two to four capitalised words, as most people's names are, and many others. */
export const PERSONAL_NAME = /^\p{Lu}[\p{L}'’.-]*(?: (?:\p{Ll}{2,3} ){0,2}\p{Lu}[\p{L}'’.-]*){1,3}$/u;

export const ARTICLES = wordSet("a an the");
export const POSSESSIVES = wordSet("'s my our his her its their your whose");
export const COPULAS = wordSet("is are am was were be been being 'm 're remains remain became becomes become");
export const AUXILIARIES = wordSet(
  "is are am was were be been being 'm 're 've 'll has have had do does did will would can could may might should must",
);
export const PREPOSITIONS = wordSet(
  "of at in on for to with from by via through into under over about across alongside after before during against as",
);
/** Words at which one statement ends and another begins. */
export const CLAUSE_BREAKS = wordSet(
  "; . ! ? but while whereas although though because when where which who whom whose so if unless provided whatever why how what whether",
);
export const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
