import { CATEGORIES, type Category } from "../policy.ts";

/** From 0 to 1. A category that is left out scores 0. */
export type Scores = Partial<Record<Category, number>>;

export interface Judged {
  /** Or the turns of a conversation. */
  paragraphs: readonly string[];
  /** A `page` is curated text. */
  kind: "message" | "page";
}

/** Gives a verdict and never rewrites. */
export interface Classifier {
  readonly name: string;
  /** When it cannot serve: fail the import, hold all that the floor doubts, or go on as the floor alone would. */
  readonly onFailure: "fail" | "hold_doubts" | "fall_back";
  /** Rejects with an `unavailable` error when it cannot serve. */
  classify(text: Judged, signal: AbortSignal): Promise<Scores>;
}

/** What hosted classifiers are asked about each category. */
export const MATTERS: Record<Category, string> = {
  performance: "an assessment of an identifiable worker's job performance, rating, promotion case or improvement plan",
  discipline: "a warning, suspension or other disciplinary step against an identifiable worker",
  termination: "the dismissal or severance of an identifiable worker, or layoffs that have not been announced",
  compensation: "the salary, bonus, equity or raise of an identifiable person",
  recruiting: "an assessment, reference, offer or rejection of an identifiable job candidate",
  health: "an identifiable person's medical condition, pregnancy, treatment or workplace accommodation",
  investigation: "a complaint, allegation or investigation about an identifiable worker's conduct",
  legal: "a lawyer's confidential advice to the company, or its strategy in a dispute",
  personal_data: "an identifiable person's home address, identity or bank numbers, or private circumstances",
};

export const NOT_A_MATTER =
  "General policies, public announcements, praise, routine absences and technical uses of the same words do not count.";

const CHARACTERS_PER_REQUEST = 12_000;
const OVERLAP = 400;

/** Scores all of a long text, in overlapping parts, and keeps each category's highest score. */
export async function scoreInParts(
  paragraphs: readonly string[],
  score: (text: string) => Promise<Scores>,
): Promise<Scores> {
  const text = paragraphs.join("\n");
  const parts: Scores[] = [];
  for (let start = 0; start === 0 || start + OVERLAP < text.length; start += CHARACTERS_PER_REQUEST - OVERLAP) {
    parts.push(await score(Buffer.from(text.slice(start, start + CHARACTERS_PER_REQUEST)).toString()));
  }
  return highest(parts);
}

export function highest(parts: readonly Scores[]): Scores {
  return byCategory((category) => parts.reduce((most, scores) => Math.max(most, scores[category] ?? 0), 0));
}

export function byCategory<Value>(pick: (category: Category) => Value): Partial<Record<Category, Value>> {
  return Object.fromEntries(CATEGORIES.map((category) => [category, pick(category)]));
}
