import { z } from "zod";
import { DECISION_STATUSES } from "../action/index.ts";

/** The linker's name, and the kind of the node that says that a document is a decision record. */
export const DECISION = "decision";

export type Status = (typeof DECISION_STATUSES)[number];

const lines = z.tuple([z.number(), z.number()]);
const statement = z.object({ lines, text: z.string() });

/** Readable text and the lines that it was read from. */
export type Statement = z.infer<typeof statement>;

/** What a record says about itself. It is stored as its node's details. */
export const factsSchema = z.object({
  series: z.string().optional(),
  number: z.number().optional(),
  title: statement,
  status: z.enum(DECISION_STATUSES),
  recorded: statement.optional(),
  decided: z.string().optional(),
  authors: z.array(z.string()),
  /** Anchors by which other records refer to it. */
  labels: z.array(z.string()),
  /** What it decides or proposes. */
  summary: statement.optional(),
  /** What it says became of it. */
  outcome: statement.optional(),
  setAside: z.array(z.object({ lines, as: z.enum(["rejected option", "superseded section"]) })),
});

export type Facts = z.infer<typeof factsSchema>;

/** Another record as this one names it. Any of the clues may be missing. */
export const referenceSchema = z.object({
  name: z.string(),
  series: z.string().optional(),
  number: z.number().optional(),
  /** A link's address or anchor. */
  target: z.string().optional(),
});

export type Reference = z.infer<typeof referenceSchema>;

export const RELATIONS = ["supersedes", "supersedes_in_part", "amends", "extends"] as const;

export type Relation = (typeof RELATIONS)[number];

/** A link's details. */
export const declarationSchema = z.object({
  other: referenceSchema,
  /** Which end of the link the declaring record is. */
  by: z.enum(["newer", "older"]),
  form: z.enum(["field", "status", "prose"]),
  text: z.string(),
});

export type Declaration = z.infer<typeof declarationSchema> & { type: Relation; lines: Statement["lines"] };
