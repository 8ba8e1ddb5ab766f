import type { View } from "../access/index.ts";
import type { Findings } from "../search/index.ts";
import type { Excerpt } from "./claims.ts";

export interface AnswerRequest {
  question: string;
  view: View;
  /** What the ordinary search found for the question. */
  findings: Findings;
  signal: AbortSignal;
}

/**
 * Answers one kind of question from what a feature knows for certain, ahead of the general answerer. Undefined
 * passes the question on. Its excerpts go through the same quote check as any other.
 */
export type Answerer = (request: AnswerRequest) => Promise<Excerpt[] | undefined>;
