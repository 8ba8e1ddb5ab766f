import { GENERAL, RULES, TECHNICAL } from "./rules.ts";

const COMMON = `a about above according actually add after again ago agreed all almost also although always an and another any
anything anyway april are as ask at august back based be because before below best between both btw but by call can
check cheers company confirm could customer customers data date day dear december department design did do does done
due during each either else engineer engineers even every everything february few finance find first five folks follow
following for four friday from fyi get given go good got great group had has have heads hello help here hey hi how
however i if in including instead into is it its january july junior just keep last later lead let level like look looks
make many march maybe me meanwhile monday more morning most much must my name need never new next no nobody none nor not
note notes nothing november now october of off office ok okay on once one only open ops or other others otherwise our out
over overall part people per please plus principal product project quick quite re read really regards remember reminder
right role run sales same saturday second section security see send senior sent september service set several shall
should since slack so some something sorry sounds source staff start status step still subject such summary sunday
support sure take team tell than thank thanks that the their them then there these they thing think this those though
three through thursday time to today tomorrow tonight too total try tuesday two type under unless until up update us
use user users very via want was we wednesday week welcome well were what whatever when where whether which while who
whose why with within without work would yeah year yep yes yesterday yet you your`;

/** The rules' own words are capitalised in headings, and must stay readable there. */
const NOT_NAMES = new Set(
  [COMMON, GENERAL, TECHNICAL, JSON.stringify(Object.values(RULES))].join(" ").match(/[a-z]{2,}/g),
);
const ENDS_LIKE_A_WORD = /.{3}(?:ing|tions?|sions?|ments?|ness|ity|ities|ally|ance|ances|ence|ed|ive|able|ers|ies)$/;
const DETERMINER = /\b(?:the|an?|y?our|their|this|each|every|any) $/i;

const PRONOUNS: Record<string, string> = {
  he: "§",
  she: "§",
  him: "§",
  his: "§'s",
  i: "¶",
  me: "¶",
  my: "¶'s",
  you: "¤",
  your: "¤'s",
};
/** After these, "her" is the object; before anything else it owns what follows. */
const AFTER_OBJECT = /^(?:$|[^ ]| (?:a|an|the|on|onto|off|out|go|to|for|of|as|at|about|that|and|with|in|up)\b)/;

/** Whom a sentence is about cannot be known without a model, so any unfamiliar capitalised word counts as a name. */
function isName(word: string, before: string): boolean {
  if (!/^\p{Lu}\p{Ll}+(?:-\p{Lu}?\p{Ll}+)?$|^(?:Ma?c|O')\p{Lu}\p{Ll}+$/u.test(word)) return false;
  const lower = word.toLowerCase();
  if (NOT_NAMES.has(lower) || NOT_NAMES.has(lower.replace(/s$/, "")) || ENDS_LIKE_A_WORD.test(lower)) return false;
  return !DETERMINER.test(before);
}

/** The sentence in lower case, with § for someone else, ¶ for the writer and ¤ for the reader. */
export function markPeople(sentence: string): string {
  const text = sentence.replace(/[§¶¤]/g, " ");
  return text
    .replace(/(?<![\p{L}\d_.])(?:@[\p{L}\d._-]+|(?:O')?\p{L}+(?:-\p{L}+)?)/gu, (word, at: number) => {
      const lower = word.toLowerCase();
      const after = text.slice(at + word.length, at + word.length + 8);
      if (lower === "her") return AFTER_OBJECT.test(after) ? "§" : "§'s";
      if (word.startsWith("@")) return /^@(?:here|channel|everyone)$/.test(lower) ? word : "§";
      if (Object.hasOwn(PRONOUNS, lower)) return PRONOUNS[lower] ?? word;
      return !after.startsWith("'t") && isName(word, text.slice(Math.max(0, at - 7), at)) ? "§" : word;
    })
    .replace(/§(?: §)+/g, "§")
    .toLowerCase();
}

/** The text with one name for everyone, so that nobody's name sways a classifier. */
export function withOneName(text: string): string {
  return text.replace(/(?<![\p{L}\d])\p{Lu}\p{Ll}+(?![\p{L}\d]|'t)/gu, (word, at: number) =>
    !/^(?:He|She|His|Her)$/.test(word) &&
    isName(word, text.slice(Math.max(0, at - 7), at)) &&
    !opensWithWord(word, text, at)
      ? "Sam"
      : word,
  );
}

/** A sentence's first word is capitalised whatever it is, so it is a name only if a verb or 's follows. */
function opensWithWord(word: string, text: string, at: number): boolean {
  const opens = at === 0 || /[.!?:] $/.test(text.slice(at - 2, at));
  return (
    opens &&
    !/^(?:'s| (?:is|was|has|had|will|got|and|[a-z]+ed|[a-z]+n't))\b/.test(
      text.slice(at + word.length, at + word.length + 20),
    )
  );
}
