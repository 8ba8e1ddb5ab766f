import type { Extractor, Reranker } from "../models/index.ts";
import { type Hit, type LaneStatus, unavailable } from "../search/index.ts";
import { breadcrumb, textForModels } from "../text/passage-text.ts";
import { holdsAnswer } from "./confidence.ts";
import { expectedShape, namesSomethingElse } from "./expectations.ts";
import { type Located, locateAnswers } from "./locate-answers.ts";
import { type Unit, unitsOf } from "./units.ts";
import { rankUnits, type Weighing } from "./weighing.ts";

/** What a unit adds to its passage's score, in the reranker's logits. */
const WORTH = { ownScore: 0.5, shape: 1.5, pointedAt: 3, margin: 0.2 };
/** An answer that the extractor is sure of needs little beside it. */
const REACH = { sure: 4, otherwise: 7 };
const SURE_MARGIN = 8;
/** The usual lead in a large brain; it stands in when there is no second passage to compare with. */
const USUAL_LEAD = 4;

interface Models {
  reranker: Reranker;
  extractor: Extractor | undefined;
}

/** The reranker picks the sentences; the extractor says whether they hold the very fact that was asked for. */
export async function weighByModels(
  question: string,
  hits: readonly Hit[],
  { reranker, extractor }: Models,
  signal: AbortSignal,
): Promise<Weighing & { extraction: LaneStatus }> {
  const passages = await scorePassages(reranker, question, hits, signal);
  const units = hits.flatMap(unitsOf);
  const inContext = ({ hit, leadIn, text }: Unit): string =>
    [breadcrumb(hit), leadIn?.text, text].filter(Boolean).join("\n");
  const unitScores = await reranker.score(question, units.map(inContext), signal);
  const shape = expectedShape(question);

  const worth = new Map<Unit, number>();
  for (const [index, unit] of units.entries()) {
    const { score = 0, relevance = 0 } = passages[hits.indexOf(unit.hit)] ?? {};
    const own = WORTH.ownScore * ((unitScores[index] ?? 0) - relevance) + (shape?.test(unit.text) ? WORTH.shape : 0);
    worth.set(unit, score + own);
  }

  let located: Located | undefined;
  let extraction: LaneStatus = { status: "off" };
  if (extractor) {
    try {
      located = await locateAnswers(
        extractor,
        question,
        { hits, units, ranked: rankUnits(worth, Infinity), shape },
        signal,
      );
      extraction = { status: "ok", model: extractor.id };
    } catch (error) {
      extraction = unavailable(extractor.id, error);
    }
  }
  const pointedAt = [...(located?.pointedAt ?? [])];
  for (const [unit, margin] of pointedAt) {
    const own = worth.get(unit);
    if (own !== undefined) worth.set(unit, own + WORTH.pointedAt + WORTH.margin * Math.max(-10, Math.min(10, margin)));
  }
  // A heading joins its passage's best sentence, and never stands in for it.
  for (const [heading] of pointedAt.filter(([unit]) => !worth.has(unit))) {
    worth.set(
      heading,
      Math.max(...units.map((unit) => (unit.hit === heading.hit ? (worth.get(unit) ?? 0) : -Infinity))),
    );
  }

  const [best] = rankUnits(worth, 0);
  const sure = best !== undefined && (located?.pointedAt.get(best) ?? 0) >= SURE_MARGIN;
  const strength = {
    by: "models" as const,
    relevance: Math.max(...passages.map(({ relevance }) => relevance)),
    echo: Math.max(...unitScores),
    margin: located?.margin,
  };
  const answerable = holdsAnswer({
    ...strength,
    lead: passages.length > 1 ? (passages[0]?.score ?? 0) - (passages.at(-1)?.score ?? 0) : USUAL_LEAD,
    namesSomethingElse: namesSomethingElse(question, hits),
  });
  return { answerable, units: rankUnits(worth, sure ? REACH.sure : REACH.otherwise), strength, extraction };
}

/** Scores fall in the order of the hits, so that a ranking policy's say carries into the answer. */
async function scorePassages(
  reranker: Reranker,
  question: string,
  hits: readonly Hit[],
  signal: AbortSignal,
): Promise<{ relevance: number; score: number }[]> {
  const unread = hits.filter((hit) => hit.relevance === undefined);
  const late = unread.length > 0 ? await reranker.score(question, unread.map(textForModels), signal) : [];
  const scores = hits.flatMap((hit) => (hit.relevance === undefined ? [] : [hit.score])).sort((a, b) => b - a);
  return hits.map((hit, place) => ({
    relevance: hit.relevance ?? late[unread.indexOf(hit)] ?? 0,
    score: scores[Math.max(0, place - unread.length)] ?? 0,
  }));
}
