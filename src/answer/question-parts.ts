import { topicWordsOf } from "../text/terms.ts";

const MOST_PARTS = 3;
const QUESTION_WORD = String.raw`(?:(?:by|to|for|in|at|from) )?(?:how|what|which|who|whom|whose|when|where|why)\b`;
const JOINT = new RegExp(
  String.raw`[,;]? (?:and|also|plus),? (?=${QUESTION_WORD})|(?<=\?)\s+(?:(?:and|also),? )?`,
  "i",
);
/** A part that points back at an earlier one cannot be searched for by itself. */
const REFERS_BACK = /\b(?:it|its|they|them|their|that|those|there|he|she|him|her|one|each)\b/i;

/** The separate questions in one message: "How long is X, and who approves Y?" has two. */
export function questionParts(question: string): string[] {
  const parts = question
    .split(JOINT)
    .map((part) => part.trim())
    .filter(Boolean);
  const standsAlone = (part: string, index: number): boolean =>
    topicWordsOf(part).length >= 2 && (index === 0 || !REFERS_BACK.test(part));
  return parts.length > 1 && parts.length <= MOST_PARTS && parts.every(standsAlone) ? parts : [question];
}

/** As the extractor saw questions in training: with a capital and a question mark. */
export function wellFormed(question: string): string {
  const text = question.replace(/[\s.?!]+$/, "");
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}?`;
}
