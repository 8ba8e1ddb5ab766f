import type { Models } from "../models/index.ts";
import { type Findings, type LaneStatus, unavailable } from "../search/index.ts";
import type { Excerpt } from "./claims.ts";
import { excerptsOf, fitUnits } from "./excerpts.ts";
import { expectedShape } from "./expectations.ts";
import { questionParts } from "./question-parts.ts";
import { type Unit, unitsOf } from "./units.ts";
import { weighByKeywords } from "./weigh-by-keywords.ts";
import { weighByModels } from "./weigh-by-models.ts";
import type { Weighing } from "./weighing.ts";

const ANSWER_CHARACTERS = 700;
const PASSAGES_WEIGHED = 5;

interface Means {
  /** Searches for one part of a question that has several. */
  find(query: string): Promise<Findings>;
  models: Models;
  signal: AbortSignal;
}

type Lanes = Record<string, LaneStatus>;

/** Chooses the record's own words that answer the question. No excerpts means that the record is silent. */
export async function composeAnswer(
  question: string,
  findings: Findings,
  means: Means,
): Promise<{ excerpts: Excerpt[]; lanes: Lanes }> {
  const parts = questionParts(question);
  const chosen: Unit[] = [];
  let { lanes } = findings;
  for (const [index, part] of parts.entries()) {
    const weighing = await weigh(part, parts.length > 1 ? await means.find(part) : findings, means);
    lanes = weighing.lanes;
    if (!weighing.answerable) continue;

    const used = chosen.reduce((sum, { text }) => sum + text.length + 1, 0);
    const units = fitUnits(weighing.units, (ANSWER_CHARACTERS - used) / (parts.length - index));
    const shape = expectedShape(part);
    // The topic is there and the fact is not: asked for a price, the passages name none.
    if (shape && !units.some(({ text }) => shape.test(text))) continue;
    chosen.push(...units.filter((unit) => !chosen.some(({ text }) => text === unit.text)));
  }
  return { excerpts: excerptsOf(chosen), lanes };
}

async function weigh(
  question: string,
  { hits: found, lanes }: Findings,
  { models, signal }: Means,
): Promise<Weighing & { lanes: Lanes }> {
  const hits = found.filter((hit) => unitsOf(hit).length > 0).slice(0, PASSAGES_WEIGHED);
  const { reranker, extractor } = models;
  if (!reranker || hits.length === 0 || lanes.rerank?.status === "unavailable")
    return { ...weighByKeywords(question, hits), lanes };
  try {
    const { extraction, ...weighing } = await weighByModels(question, hits, { reranker, extractor }, signal);
    return { ...weighing, lanes: { ...lanes, extract: extraction } };
  } catch (error) {
    return { ...weighByKeywords(question, hits), lanes: { ...lanes, rerank: unavailable(reranker.id, error) } };
  }
}
