import type { Hit } from "../search/index.ts";
import { textForModels } from "../text/passage-text.ts";
import { splitSentences } from "../text/sentences.ts";
import { termsOf, topicWordsOf, wordsOf } from "../text/terms.ts";

const NUMBER = String.raw`\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|million|half|dozen|once|twice|unlimited|no (?:limit|cap|maximum|minimum))\b`;
const PERIOD = "second|minute|hour|day|night|week|month|quarter|year|immediate|indefinite|forever";

/** The first that matches a question decides. */
const SHAPES: readonly { asks: RegExp; answer: RegExp }[] = [
  { asks: /\b(?:what|which)\b.{0,40}\be-?mail address\b/i, answer: /\S@\S/ },
  { asks: /\b(?:phone|telephone|fax) number\b(?!.*\b(?:change|update)\b)/i, answer: /\d[\d\s().-]{2,}\d/ },
  {
    asks: /\bhow much (?:\w+ ){0,8}(?:cost|pay|charge|spend|earn)|\bwhat(?:'s| is| are| was)\b.{0,30}\b(?:price|fee|cost|salary|dollar)\b|\bhow much (?:is|are) the\b/i,
    answer:
      /\p{Sc}|\d ?(?:%|k\b|p\b|[A-Z]{3}\b)|\b[A-Z]{3} ?\d|\d[,.]\d{2,3}\b|: \d|\b(?:dollars?|euros?|pounds?|cents?|free|percent|no cost)\b/u,
  },
  {
    asks: /\bhow often\b/i,
    answer: new RegExp(String.raw`\b(?:every|each|daily|annual|per\b|when|never)|${PERIOD}|${NUMBER}`, "i"),
  },
  {
    asks: /\bhow (?:long|soon|quickly|far|early|late|many|much|large|big|old|few)\b|\bwhat\b.{0,25}\b(?:maximum|minimum|max|limit|cap|rate|ratio|score|threshold|number|size|percent\w*|year)\b/i,
    answer: new RegExp(`${NUMBER}|${PERIOD}`, "i"),
  },
];

/** What any answer must hold, when the question asks for a sum, an amount or an address. English only. */
export function expectedShape(question: string): RegExp | undefined {
  if (/^(?:why|how (?:do|can|should|to)|where|who)\b/i.test(splitSentences(question).at(-1) ?? "")) return undefined;
  return SHAPES.find(({ asks }) => asks.test(question))?.answer;
}

/** Whether the question names something that none of the passages does: the Manchester office, when only Leeds is there. */
export function namesSomethingElse(question: string, hits: readonly Hit[]): boolean {
  const known = new Set(hits.flatMap((hit) => termsOf(`${hit.source} ${hit.path} ${textForModels(hit)}`)));
  const topical = new Set(topicWordsOf(question));
  const later = splitSentences(question).flatMap((sentence) => wordsOf(sentence).slice(1));
  const names = later.filter((word) => /^\p{Lu}\p{Ll}/u.test(word) && topical.has(word));
  // In Title Case, capitals mark nothing.
  if (names.length > later.length / 2) return false;
  return names.some((name) => !termsOf(name).some((term) => known.has(term)));
}
