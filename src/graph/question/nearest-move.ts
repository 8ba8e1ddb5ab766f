import type { Embedder } from "../../models/index.ts";
import { makeOnce } from "../../text/make-once.ts";
import type { Lexicon } from "../language/lexicon.ts";
import { mayBe } from "../resolve/graph.ts";
import type { Question } from "./parse-question.ts";
import type { Move } from "./plan-walk.ts";

/** Questions about an entity that ask for no relation. One of these being nearest keeps the lane out. */
const OTHER_QUESTIONS = [
  "What is X?",
  "Who is X?",
  "What does X do?",
  "Where is X located?",
  "Where does X live?",
  "What does X cost?",
  "What happened at X?",
  "What was decided at X?",
  "What did X say?",
  "Who are the competitors of X?",
  "Who are the customers of X?",
  "Who acquired X?",
  "Who is allowed to use X?",
  "Who approves requests for X?",
  "Who pays for X?",
  "Who manages the budget of X?",
  "What is the policy on X?",
  "What is X's phone number?",
  "What is the goal of X?",
  "What is X's background?",
  "Which language is X written in?",
  "What is X good at?",
  "What do I need for X?",
  "Where do I get X?",
  "Who can use X?",
];
const LEAST_SIMILARITY = 0.72;

interface Example {
  text: string;
  move?: Move;
}

interface EmbeddedExamples {
  lexicon: Lexicon;
  examples: Example[];
  vectors(signal: AbortSignal): Promise<Float32Array[]>;
}

const embedded = new WeakMap<Embedder, EmbeddedExamples>();

/** The move of the example question that means most nearly the same, when one is near enough. */
export async function nearestMove(
  question: Question,
  lexicon: Lexicon,
  embedder: Embedder,
  signal: AbortSignal,
): Promise<Move | undefined> {
  let known = embedded.get(embedder);
  if (known?.lexicon !== lexicon) {
    const examples = examplesOf(lexicon);
    const texts = examples.map(({ text }) => text);
    known = { lexicon, examples, vectors: makeOnce((first) => embedder.embed(texts, "query", first)) };
    embedded.set(embedder, known);
  }
  const vectors = await known.vectors(signal);
  const masked = `${question.tokens
    .map(({ text }) => text)
    .join(" ")
    .replace(/ (?=['’,])/g, "")}?`;
  const [asked] = await embedder.embed([masked], "query", signal);
  const [nearest] = known.examples
    .map(({ move }, at) => ({
      move,
      similarity: vectors[at]?.reduce((sum, value, axis) => sum + value * (asked?.[axis] ?? 0), 0) ?? 0,
    }))
    .filter(
      ({ move }) =>
        !move ||
        question.anchors.some((anchor) => mayBe(anchor, move.type[move.to === "subject" ? "object" : "subject"])),
    )
    .sort((a, b) => b.similarity - a.similarity);
  return nearest && nearest.similarity >= LEAST_SIMILARITY ? nearest.move : undefined;
}

function examplesOf({ types }: Lexicon): Example[] {
  return [
    ...[...types.values()].flatMap((type) => [
      ...type.questions.subjects.map((text): Example => ({ text, move: { type, to: "subject" } })),
      ...type.questions.objects.map((text): Example => ({ text, move: { type, to: "object" } })),
    ]),
    ...OTHER_QUESTIONS.map((text) => ({ text })),
  ];
}
