import type { LineRange } from "../../text/outline.ts";
import { STOP_WORDS } from "../../text/stop-words.ts";
import { isOrgChart, type Kind } from "../language/kinds.ts";
import type { LinkDetails, PageDetails, Standing } from "../records.ts";

export interface Page extends PageDetails {
  documentId: number;
  source: string;
  path: string;
  name: string;
  /** Its own or its git date. */
  date: string | undefined;
}

export interface Entity {
  /** The same whatever the order of import. */
  id: string;
  name: string;
  kind: Kind | undefined;
  /** Its kind is unknown or was inferred. */
  guessed: boolean;
  page?: Page;
}

/** One place that speaks of a relation. */
export interface Evidence {
  page: Page;
  lines: LineRange;
  quote: string;
  origin: "declared" | "extracted" | "inferred";
  confidence: number;
  standing: Standing;
  starts: string | undefined;
  ends: string | undefined;
  plain?: boolean;
}

/** A stored link, whose ends are still names. */
export interface WrittenLink extends Evidence, LinkDetails {
  type: string;
}

export interface ResolvedLink {
  type: string;
  subject: Entity;
  object: Entity;
  evidence: Evidence;
}

/** All that the record says about one relation between two entities. */
export interface Fact {
  type: string;
  subject: Entity;
  object: Entity;
  status: "current" | "ended" | "denied";
  confidence: number;
  /** What supports the status, best first. */
  evidence: Evidence[];
}

/** Whether an entity can be one of these kinds. A guess rules out only what is far from it. */
export function mayBe({ kind, guessed }: Entity, kinds: readonly Kind[]): boolean {
  if (!kind || kinds.includes(kind)) return true;
  return guessed && kind !== "person" && kinds.some((other) => other !== "person" && other !== "meeting");
}

/** "Getting started with mail" is about something, and is not a thing itself. */
export function isArticle({ name, kind, page }: Entity): boolean {
  const words = name.replace(/\s[-–—(].*/, "").split(" ");
  const isSentenceLike =
    words.length > 2 && words.some((word) => STOP_WORDS.has(word) && word !== "and" && word !== "of");
  return page !== undefined && kind !== "meeting" && kind !== "person" && (isSentenceLike || isOrgChart(name));
}

export function isKnownAs({ kind }: Entity, kinds: readonly Kind[]): boolean {
  return kind !== undefined && kinds.includes(kind);
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
