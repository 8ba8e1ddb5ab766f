import type { DecisionLog, DecisionRecord } from "./log/model.ts";
import { numberedIn } from "./record/references.ts";

const ENDING =
  "rejected|reject|declined|withdrawn|abandoned|dropped|deferred|postponed|replaced|superseded|deprecated|retired|turned down|fail(?:ed)?";
const THE_PAST = new RegExp(
  `\\b(?:originally|previously|formerly|historically|(?:we|i|you|they|it|there) used to|used to be|did \\w+ use to|at first|what happened to|(?:original|previous|former|earlier|first|old) (?:\\w+ )?(?:attempt|proposal|decision|design|plan|approach|version|record|rule|policy|spec\\w*)|(?:why|(?<!\\w (?:that|which|who|if) )(?:was|were)|when did)\\b.*\\b(?:${ENDING}))\\b`,
  "i",
);
const ALTERNATIVES =
  /\b(?:alternatives?|options? (?:were|did)|considered|rejected|instead of|rather than|pros|cons|why (?:not|\w+n't|.*\b(?:not|over)\b))/i;
const STATUS =
  /\b(?:status of|state of the (?:proposal|decision)|(?:proposal|decision|record|\d)(?:'s)? status|what (?:happened to|became of)|still (?:in force|in effect|valid|current|active|stands?|appl(?:y|ies)|the one)|in force|where does .* stand|^(?:is|are|was|were|has|have) .* (?:accepted|approved|adopted|rejected|withdrawn|superseded|replaced|deprecated)\b|^did .* (?:adopt|accept|approve|reject)\b)/i;

const WHY_IT_ENDED = new RegExp(
  `\\b(?:why|reasons?)\\b.*\\b(?:${ENDING}|not|never|\\w+n't|rejection|withdrawal)\\b`,
  "i",
);

export const asksWhyItEnded = (question: string): boolean => WHY_IT_ENDED.test(question);
export const isAboutThePast = (question: string): boolean => THE_PAST.test(question);
export const isAboutAlternatives = (question: string): boolean => ALTERNATIVES.test(question);
export const asksForStatus = (question: string): boolean => STATUS.test(question) && !/^why\b/i.test(question);
export const asksAboutReplacement = (question: string): boolean =>
  /\b(?:why|what|which)\b.*\b(?:replace[sd]?|super[sc]ede[sd]?|obsoleted|successor|took (?:its|the) place)\b/i.test(
    question,
  );

/** The records that a text names by number. Where several logs have the number, `ranked` documents decide. */
export function recordsNamedIn(text: string, log: DecisionLog, ranked: readonly number[] = []): DecisionRecord[] {
  const named = numberedIn(text).flatMap((reference) => {
    const records = log.numbered(reference);
    if (records.length < 2) return records;
    const best = ranked.find((id) => records.some(({ documentId }) => documentId === id));
    return records.filter(({ documentId }) => documentId === best);
  });
  return [...new Set(named)];
}
