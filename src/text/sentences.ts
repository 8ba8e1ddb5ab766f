/** Abbreviations that something always follows. Case tells the title in "Ms. Lund" from the unit in "30 ms." */
const LEADING = new Set(
  `Mr Mrs Ms Mx Dr Prof Sen Rep Gov Gen Lt Col Sgt Capt Rev Hon St Mt Attn
   vs Vs v cf Cf viz e.g E.g i.e I.e eg ie incl esp`.split(/\s+/),
);
/** Abbreviations before a number. Most are also words that can end a sentence. */
const NUMBERING = new Set(
  `no nos fig figs sec sect ch chap art vol p pp para ver ref ext tel approx ca est max min
   jan feb mar apr jun jul aug sep sept oct nov dec`.split(/\s+/),
);
/** Abbreviations that may or may not end a sentence, as dotted ones such as "U.S." and "a.m." may. */
const TRAILING = new Set("etc inc ltd co corp jr sr al dept ave blvd rd approx misc".split(" "));
/** Words that are capitalised only at the start of a sentence. */
const OPENERS = new Set(
  `a after all also an and any are as ask at be before but by can contact do each for he here his how however i if in
   is it its most no not note once only otherwise our please see she so some that the their then there these they this
   those to use we what when where which while who why with you your`.split(/\s+/),
);

const STOP = /[.!?…]+["'”’»)\]]*|[。！？｡]+[」』）”’)]*|\n[ \t]*\n/g;
const LOOK_AROUND = 24;

/** The sentences of a text, trimmed and in order. Together they hold every character that is not white space. */
export function splitSentences(text: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const end of sentenceEnds(text)) {
    const sentence = text.slice(start, end).trim();
    if (sentence) sentences.push(sentence);
    start = end;
  }
  return sentences;
}

/** The offset just past each sentence. The last one is the text's length. */
export function sentenceEnds(text: string): number[] {
  const ends: number[] = [];
  for (const { 0: stop, index } of text.matchAll(STOP)) {
    const end = index + stop.length;
    if (end < text.length && endsSentence(text, index, stop, ends.at(-1) ?? 0)) ends.push(end);
  }
  ends.push(text.length);
  return ends;
}

function endsSentence(text: string, at: number, stop: string, sentenceStart: number): boolean {
  if (!/^[.!?…]/.test(stop)) return true;
  const after = text.slice(at + stop.length, at + stop.length + LOOK_AROUND);
  if (!/^\s/.test(after)) return false;
  const next = /^\s+["'“‘«([]*(\S*)/.exec(after)?.[1] ?? "";
  const nextIsLower = /^\p{Ll}/u.test(next);
  if (stop !== ".") return !nextIsLower;

  const from = Math.max(sentenceStart, at - LOOK_AROUND);
  const before = text.slice(from, at);
  const written = before.slice(before.search(/[^\s("'“‘[]*$/));
  const word = written.toLowerCase();
  if (LEADING.has(written)) return false;
  if (NUMBERING.has(word) && (nextIsLower || /^[\d$€£]/.test(next))) return false;
  const isListNumber = from === sentenceStart && /^\s*\d{1,3}$/.test(before);
  if (isListNumber) return false;
  if (TRAILING.has(word) || /^\p{Lu}$/u.test(written) || /^(?:\p{L}{1,2}\.)+\p{L}$/u.test(word)) {
    if (nextIsLower || /^\p{Lu}\./u.test(next)) return false;
    return word === "etc" || OPENERS.has(/^\p{L}*/u.exec(next)?.[0].toLowerCase() ?? "");
  }
  // Names such as "npm" open sentences in lower case, but a short unknown word before one is likelier an abbreviation.
  return !nextIsLower || word.length > 4;
}
