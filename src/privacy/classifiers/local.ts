import { stemmer } from "stemmer";
import { inBatches } from "../../text/lists.ts";
import { makeOnce } from "../../text/make-once.ts";
import { splitSentences } from "../../text/sentences.ts";
import { applyFloor, plainText, withoutSpeaker } from "../floor/floor.ts";
import { markPeople, withOneName } from "../floor/mark-people.ts";
import { anyOf, GENERAL, RULES, SECRETIVE, TECHNICAL } from "../floor/rules.ts";
import { CATEGORIES, type Category } from "../policy.ts";
import { byCategory, type Classifier, highest, type Scores } from "./classifier.ts";
import { ORDINARY } from "./examples/ordinary.ts";
import { SENSITIVE } from "./examples/sensitive.ts";
import { KernelModel, type Point, sigmoid } from "./kernel-model.ts";

type Embed = (texts: readonly string[], signal: AbortSignal) => Promise<Float32Array[]>;

/** About as long as the examples: in a longer window, one sensitive remark is drowned by the rest. */
const WINDOW_CHARACTERS = 320;
const WINDOWS_PER_CALL = 64;
const NEIGHBOURS = 3;
const FALL_OFF = 16;
/** Far below what holds a text, so not worth sharing out among the categories. */
const NEGLIGIBLE = 0.2;
/** In log odds. Half of the examples are sensitive, and far fewer of the sentences that people publish. */
const PAGE_HANDICAP = 1;

const linesOf = (examples: string): string[] => examples.trim().split("\n");
const EXAMPLES: { text: string; category?: Category }[] = [
  ...CATEGORIES.flatMap((category) => linesOf(SENSITIVE[category]).map((text) => ({ text, category }))),
  ...linesOf(ORDINARY).map((text) => ({ text })),
];

const CUES = Object.values(RULES)
  .flatMap(({ topics, hints }) => [...topics, ...hints])
  .join("|");
const WORDINGS = [CUES, GENERAL, TECHNICAL, SECRETIVE, "he|she|him|his|her"].map((words) => anyOf([words]));

function wordingOf(text: string): Omit<Point, "vector"> {
  const { certain, doubted } = applyFloor([text], "personal");
  const lower = text.toLowerCase();
  const marked = markPeople(text);
  const traits = [
    certain.length + doubted.length > 0,
    marked.includes("§"),
    ...WORDINGS.map((wording) => wording.test(lower)),
  ];
  const words = (marked.replace(/\d[\d,.]*/g, "0").match(/[§¶¤](?:'s)?|[a-z0]+/g) ?? []).map(stemmer);
  return {
    traits: traits.reduce((bits, trait) => bits * 2 + Number(trait), 0),
    terms: new Set([...words, ...words.slice(1).map((word, index) => `${words[index]} ${word}`)]),
  };
}

/** `embedExamples` may keep what it computes. `embedText` is given unscreened text, and must keep nothing. */
export function localClassifier(embedExamples: Embed, embedText: Embed): Classifier {
  const pointsOf = async (texts: string[], embed: Embed, signal: AbortSignal): Promise<Point[]> =>
    (await embed(texts.map(withOneName), signal)).map((vector, index) => ({
      vector,
      ...wordingOf(texts[index] ?? ""),
    }));
  const trained = makeOnce(async (signal) => {
    const texts = EXAMPLES.map(({ text }) => text);
    const areSensitive = EXAMPLES.map(({ category }) => category !== undefined);
    return new KernelModel(await pointsOf(texts, embedExamples, signal), areSensitive);
  });

  return {
    name: "local",
    onFailure: "fall_back",
    async classify({ paragraphs, kind }, signal) {
      const model = await trained(signal);
      const windows = windowsOf(paragraphs);
      // Every window is another chance of a false alarm, so a long text needs stronger evidence in one.
      const handicap = Math.log(Math.max(1, windows.length / 2)) + (kind === "page" ? PAGE_HANDICAP : 0);
      const scores: Scores[] = [];
      for (const batch of inBatches(windows, WINDOWS_PER_CALL)) {
        for (const point of await pointsOf(batch, embedText, signal)) {
          const likeness = model.likeness(point);
          const score = sigmoid(model.logOdds(likeness) - handicap);
          if (score > NEGLIGIBLE) scores.push(shareOut(score, likeness));
        }
      }
      return highest(scores);
    },
  };
}

/** The category with the nearest examples gets the whole score, and the others less the further theirs are. */
function shareOut(score: number, likeness: Float64Array): Scores {
  const nearness = byCategory((category) =>
    likeness
      .filter((_, index) => EXAMPLES[index]?.category === category)
      .sort()
      .slice(-NEIGHBOURS)
      .reduce((sum, value) => sum + value, 0),
  );
  const nearest = Math.max(...Object.values(nearness));
  return byCategory((category) => score * ((nearness[category] ?? 0) / nearest) ** FALL_OFF);
}

/** Runs of sentences, each starting with the last of the one before, so that "he" stays near its name. */
function windowsOf(paragraphs: readonly string[]): string[] {
  const sentences = paragraphs
    .flatMap((paragraph) => splitSentences(withoutSpeaker(plainText(paragraph))))
    .flatMap((sentence) => sentence.match(/\S.{0,319}(?=\s|$)|\S{320}/g) ?? []);
  const windows: string[] = [];
  let open: string[] = [];
  for (const sentence of sentences) {
    if (open.length > 0 && [...open, sentence].join(" ").length > WINDOW_CHARACTERS) {
      windows.push(open.join(" "));
      open = open.length > 1 ? open.slice(-1) : [];
    }
    open.push(sentence);
  }
  return [...new Set(open.length > 0 ? [...windows, open.join(" ")] : windows)];
}
