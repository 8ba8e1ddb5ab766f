import type { Category, Verdict } from "../privacy/index.ts";

/** What the privacy screen kept out: a section of a document, or all of one. No column holds its text in the clear. */
export interface HoldTable {
  /** Random, so that it reveals nothing about other people's holds. */
  id: string;
  source_id: number;
  path: string;
  /** Narrows the source's audience, as on a document. */
  audience_id: number | null;
  /** A hash of the held text, so that the same text keeps its verdict. */
  fingerprint: string;
  format: string;
  /** Null when the whole document is held. */
  first_line: number | null;
  last_line: number | null;
  category: Category;
  /** Every category that it was held for, comma-separated. */
  categories: string;
  stage: Verdict["stage"];
  classifier: string | null;
  score: number | null;
  policy: number;
  /** `allowed` once released. A `suppressed` row is a receipt: its text is gone. */
  disposition: "quarantined" | "suppressed" | "allowed";
  /** The encrypted capture, when its source cannot be asked for it again. */
  sealed: string | null;
  created_at: string;
  expires_at: string | null;
  /** Null when it expired unreviewed. */
  reviewed_by: string | null;
  settled_at: string | null;
}
