import type { Extractor } from "../models/index.ts";
import type { Hit } from "../search/index.ts";
import { breadcrumb, textForModels } from "../text/passage-text.ts";
import { termsOf, wordsOf } from "../text/terms.ts";
import { wellFormed } from "./question-parts.ts";
import { headingUnitsOf, type Unit } from "./units.ts";

/** The extractor is the slowest model, so it reads only the best few of each. */
const PASSAGES_READ = 3;
const WINDOWS_READ = 3;
/** A span of the wrong shape, a word where a number was asked for, counts as a firm "no answer". */
const WRONG_SHAPE_MARGIN = -10;
const LONGEST_NAME_WORDS = 3;

export interface Located {
  /** The units in which the extractor sees the answer, with its margin there. */
  pointedAt: Map<Unit, number>;
  margin: number;
}

/**
 * Has the extractor read the best passages, and short windows around the best units, and averages its two opinions:
 * whole passages can distract it, and windows can lack context.
 */
export async function locateAnswers(
  extractor: Extractor,
  question: string,
  {
    hits,
    units,
    ranked,
    shape,
  }: { hits: readonly Hit[]; units: readonly Unit[]; ranked: readonly Unit[]; shape: RegExp | undefined },
  signal: AbortSignal,
): Promise<Located> {
  const passages = hits.slice(0, PASSAGES_READ);
  const texts = [...passages.map(textForModels), ...windowsAround(ranked, units)];
  const spans = await extractor.extract(wellFormed(question), texts, signal);
  const margins = spans.map(({ start, end, margin }, index) =>
    !shape || shape.test(texts[index]?.slice(start, end) ?? "") ? margin : Math.min(margin, 0) + WRONG_SHAPE_MARGIN,
  );

  const pointedAt = new Map<Unit, number>();
  for (const [index, hit] of passages.entries()) {
    const [span, text = ""] = [spans[index], texts[index]];
    const pointedWords = text.slice(span?.start, span?.end);
    if (span && span.start < breadcrumb(hit).length && isNewName(pointedWords, question)) {
      const heading = headingUnitsOf(hit).find(
        (unit) => unit.text.includes(pointedWords) || pointedWords.includes(unit.text),
      );
      if (heading) pointedAt.set(heading, span.margin);
    }
    let end = breadcrumb(hit).length + hit.keywords.length;
    for (const unit of units.filter((candidate) => candidate.hit === hit)) {
      const start = text.indexOf(unit.text, end);
      end = start + unit.text.length;
      if (span && start < span.end && end > span.start) pointedAt.set(unit, span.margin);
    }
  }
  const best = (some: number[]): number => Math.max(...some);
  return { pointedAt, margin: (best(margins.slice(0, passages.length)) + best(margins.slice(passages.length))) / 2 };
}

/** Each as the prose that the extractor was trained on: the headings, then a unit with its neighbours. */
function windowsAround(ranked: readonly Unit[], units: readonly Unit[]): string[] {
  const asSentence = (text: string): string => (/[.:!?;]["”)]?$/.test(text) ? text : `${text}.`);
  const covered = new Set<Unit>();
  const windows: string[] = [];
  for (const centre of ranked) {
    if (windows.length === WINDOWS_READ) break;
    if (covered.has(centre)) continue;
    const near = units.filter(
      (unit) => unit.hit === centre.hit && (unit === centre.leadIn || Math.abs(unit.position - centre.position) <= 1),
    );
    for (const unit of near) covered.add(unit);
    const headings = breadcrumb(centre.hit).replaceAll(" > ", ", ");
    windows.push([headings, ...near.map((unit) => unit.text)].filter(Boolean).map(asSentence).join(" "));
  }
  return windows;
}

/** With nothing better to point at, the extractor often picks a whole title, or the question's own subject. */
function isNewName(words: string, question: string): boolean {
  const asked = new Set(termsOf(question));
  return wordsOf(words).length <= LONGEST_NAME_WORDS && termsOf(words).some((term) => !asked.has(term));
}
