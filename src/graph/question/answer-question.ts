import type { Embedder } from "../../models/index.ts";
import { type LaneStatus, unavailable } from "../../search/index.ts";
import type { Graph } from "../resolve/build-graph.ts";
import { nearestMove } from "./nearest-move.ts";
import { parseQuestion, type Question } from "./parse-question.ts";
import { planWalk } from "./plan-walk.ts";
import { type Answer, walk } from "./walk.ts";

/** With more words than this unaccounted for, a question is about something else. */
const MOST_UNEXPLAINED = 3;

export interface Outcome {
  answers: Answer[];
  status: LaneStatus;
}

/** The lexicon answers a question when it accounts for every word. Otherwise the embedder must recognise it. */
export async function answerQuestion(
  query: string,
  graph: Graph,
  embedder: Embedder | undefined,
  signal: AbortSignal,
): Promise<Outcome> {
  const questions = parseQuestion(query, graph);
  for (const question of questions) {
    const hops = question.unexplained.length === 0 ? planWalk(question, graph.lexicon) : undefined;
    const answers = hops ? walk(graph, question.anchors, hops, question.former) : [];
    if (answers.length > 0) return namesakes(question) ?? { answers, status: { status: "ok" } };
  }

  const [question, ...others] = questions;
  const skipped: Outcome = { answers: [], status: { status: "skipped" } };
  const unexplained = question?.unexplained.length ?? 0;
  if (
    !question ||
    !embedder ||
    unexplained > MOST_UNEXPLAINED ||
    others.some(({ anchors }) => anchors[0]?.kind === "person")
  )
    return skipped;
  const planned = planWalk(question, graph.lexicon);
  // What the lexicon understood in full and the record does not answer stays unanswered.
  if (
    unexplained === 0 &&
    (planned
      ? question.cues.some(({ readings }) => readings.some(({ loose, form }) => !loose && form !== "asked"))
      : question.tokens.length <= 3)
  )
    return skipped;
  try {
    const move = await nearestMove(question, graph.lexicon, embedder, signal);
    if (!move) return skipped;
    // An embedder hardly tells "depends on X" from "X depends on", so the grammar is asked first.
    const agrees = planned?.at(-1)?.attempts[0]?.some(({ type }) => type === move.type);
    const hops = planned && agrees ? planned : [{ attempts: [[move]], kind: question.wanted }];
    const answers = walk(graph, question.anchors, hops, question.former);
    return answers.length === 0
      ? skipped
      : (namesakes(question) ?? { answers, status: { status: "ok", model: embedder.id } });
  } catch (error) {
    return { answers: [], status: unavailable(embedder.id, error) };
  }
}

/** Meetings of one name are a series, and are answered together. People of one name are different people. */
function namesakes({ anchors }: Question): Outcome | undefined {
  const isOneThing = anchors.every(
    ({ kind, name }) => kind !== "person" && (kind === "meeting" || name === anchors[0]?.name),
  );
  if (anchors.length === 1 || isOneThing) return undefined;
  const names = anchors.slice(0, 5).map(({ name }) => name);
  return {
    answers: [],
    status: { status: "skipped", reason: `That name could mean ${names.join(" or ")}. Give it in full.` },
  };
}
