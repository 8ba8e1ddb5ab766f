/** Raise this when the floor, the examples or the questions put to a classifier change. */
export const POLICY_VERSION = 1;

/** A classifier's score from which text is held. */
export const HOLD_FROM = 0.6;

/** Credentials are not among these: they are cut out, and hold nothing. */
export const CATEGORIES = [
  "performance",
  "discipline",
  "termination",
  "compensation",
  "recruiting",
  "health",
  "investigation",
  "legal",
  "personal_data",
] as const;

export type Category = (typeof CATEGORIES)[number];

/** The categories that are no personnel matter, and so the only ones that an admin can release. */
export const RELEASABLE: readonly Category[] = ["legal", "personal_data"];

export const STAGES = ["floor", "classifier", "doubt"] as const;

/** Why a text is held. It never holds any of the text. */
export interface Verdict {
  /** The likeliest first. */
  categories: [Category, ...Category[]];
  /** `doubt`: the floor was unsure, and no classifier could be asked. */
  stage: (typeof STAGES)[number];
  /** The classifier that held it, with its score. */
  classifier?: string;
  score?: number;
}
