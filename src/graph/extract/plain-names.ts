import { STOP_WORDS } from "../../text/stop-words.ts";
import { ARTICLES, AUXILIARIES, CLAUSE_BREAKS, isAdverb, PREPOSITIONS } from "../language/words.ts";
import type { Sentence } from "./sentence.ts";
import type { Party } from "./statement.ts";

const LONGEST_NAME = 3;
const REACH = 12;
const LEADS_TO_A_SOURCE = /^(?:from|to|in|into|on|via|through|against)$/;

/**
 * "Depends on billing and search": lower-case words that count if pages bear those names. A verb whose object may be
 * `distant` also reaches past a preposition: "reads balances from the ledger".
 */
export function plainNamesAfter(sentence: Sentence, from: number, distant = false): Party[] {
  const phrases: string[][] = [[]];
  for (let at = from; at < from + REACH; at++) {
    const word = sentence.word(at);
    const isListed = word === "," || word === "and";
    // In "calls billing and feeds the ledger" another verb takes over.
    if (isListed && sentence.isVerbAt(at + 1) && /^\p{L}/u.test(sentence.tokens[at + 2]?.text ?? "")) break;
    if (isListed || (distant && LEADS_TO_A_SOURCE.test(word))) phrases.push([]);
    else if (ARTICLES.has(word) || /^(?:our|its|both)$/.test(word) || sentence.tokens[at]?.names) continue;
    else if (isContent(word)) phrases.at(-1)?.push(word);
    else {
      if (word === "'s" && !distant) phrases.pop();
      break;
    }
  }
  return phrases
    .filter(({ length }) => length > 0 && length <= LONGEST_NAME)
    .map((words) => [{ name: words.join(" "), doubtful: true }]);
}

/** "Checkout and invoicing both call it": the lower-case subjects that open a clause and end at `end`. */
export function plainNamesBefore(sentence: Sentence, end: number): Party[] {
  const phrases: string[][] = [[]];
  for (let at = end - 1; at >= 0 && !CLAUSE_BREAKS.has(sentence.word(at)); at--) {
    const word = sentence.word(at) || sentence.tokens[at]?.text || "";
    if (word === "," || word === "and") phrases.unshift([]);
    else if (ARTICLES.has(word) || word === "both") continue;
    else if (isContent(word)) phrases[0]?.unshift(word);
    else return [];
  }
  return phrases.every(({ length }) => length > 0 && length <= LONGEST_NAME)
    ? phrases.map((words) => [{ name: words.join(" "), doubtful: true }])
    : [];
}

function isContent(word: string): boolean {
  return (
    /^\p{L}/u.test(word) &&
    !isAdverb(word) &&
    ![STOP_WORDS, PREPOSITIONS, AUXILIARIES, CLAUSE_BREAKS].some((words) => words.has(word))
  );
}
