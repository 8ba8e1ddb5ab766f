/** What the models saw, as logits. */
export interface Signals {
  /** The reranker's best score for a passage. */
  relevance: number;
  /** The reranker's best score for a single sentence. */
  echo: number;
  /** How far the best passage stands out from the last one considered. */
  lead: number;
  /** How far the extractor prefers its span to "no answer"; undefined without an extractor. */
  margin: number | undefined;
  namesSomethingElse: boolean;
}

// A logistic regression on five question sets; docs/results.md has the method.
const WEIGHT = { relevance: 0.78, echo: -0.3, lead: 0.33, margin: 0.1, namesSomethingElse: -2.5 };
const THRESHOLD = 1.95;
const WITHOUT_EXTRACTOR = { relevance: 0.51, lead: 0.33, threshold: 2.2 };

const LOWEST_ECHO = -4;
const WIDEST_LEAD = 8;

/**
 * Whether the record answers. Echo counts against: a near miss repeats the question's words just as an answer does,
 * so the closer the wording, the more the other signals must show; a paraphrase is held to less.
 */
export function holdsAnswer(signals: Signals): boolean {
  const relevance = Math.max(signals.relevance, 0);
  const lead = Math.min(signals.lead, WIDEST_LEAD);
  const doubt = signals.namesSomethingElse ? WEIGHT.namesSomethingElse : 0;
  if (signals.margin === undefined) {
    return (
      WITHOUT_EXTRACTOR.relevance * relevance + WITHOUT_EXTRACTOR.lead * lead + doubt > WITHOUT_EXTRACTOR.threshold
    );
  }
  const echo = Math.max(signals.echo, LOWEST_ECHO);
  return (
    WEIGHT.relevance * relevance + WEIGHT.echo * echo + WEIGHT.lead * lead + WEIGHT.margin * signals.margin + doubt >
    THRESHOLD
  );
}
