import type { LineRange } from "../../text/outline.ts";
import type { Declaration, Facts, Reference, Relation, Status } from "../facts.ts";

/** A decision record as one view sees it. */
export interface DecisionRecord extends Facts {
  documentId: number;
  source: string;
  path: string;
  /** How people name it: "ADR 7". */
  id: string;
  date: string;
  /** Under `as_of`: its earliest known text is later than that day, so its standing then is worked out from dates. */
  textIsLater: boolean;
  /** Its status on the day asked about. Today that is `status`. */
  standing: Status;
  inForce: boolean;
  /** Links from later records to this one, and from this one to earlier ones. */
  newer: Edge[];
  older: Edge[];
  gaps: Gap[];
}

export interface Evidence {
  record: DecisionRecord;
  form: Declaration["form"];
  text: string;
  lines: LineRange;
  quote: string;
}

export interface Edge {
  type: Relation;
  from: DecisionRecord;
  to: DecisionRecord;
  /** Each place that declares it, on either side. */
  evidence: Evidence[];
  /** False when the later record never took force, or the link is part of a cycle. */
  effective: boolean;
}

/** A record that is named but that the reader cannot see. */
export interface Gap {
  type: Relation;
  /** Which end is missing. */
  missing: "newer" | "older";
  name: string;
  evidence: Evidence;
}

export interface DecisionLog {
  records: DecisionRecord[];
  byDocument: ReadonlyMap<number, DecisionRecord>;
  cycles: DecisionRecord[][];
  /** Supersessions that only prose claims, in a log that keeps them in fields. They change nothing. */
  informal: Edge[];
  resolve(from: DecisionRecord, reference: Reference): DecisionRecord | undefined;
  /** Every record that a number from outside any log could mean. */
  numbered(reference: Reference): DecisionRecord[];
}
