import { z } from "zod";
import type { Cell } from "../bulk.ts";

// A backup is gzipped JSON lines: a header, batches of rows, and an end. Every release reads every earlier format, so
// raise the version for any change that an older reader would misread.

export const FORMAT = "onrecord-backup";
export const FORMAT_VERSION = 1;

/** The part of the header that no later format may change. */
export const signatureSchema = z.object({ format: z.literal(FORMAT), version: z.int().positive() });

export const headerSchema = signatureSchema.extend({
  schema: z.int().positive(),
  release: z.string(),
  created_at: z.string(),
  /** The brain's encryption key, if it has one: always a hash, and the secret itself only when asked for. */
  key: z.object({ fingerprint: z.string(), secret: z.string().optional() }).optional(),
});
export type Header = z.infer<typeof headerSchema>;

const bytesSchema = z.object({ base64: z.string() }).transform(({ base64 }) => Buffer.from(base64, "base64"));

export const batchSchema = z.object({
  table: z.string(),
  columns: z.array(z.string()).min(1),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.null(), bytesSchema]))),
  /** On a table's last batch, where it has a counter. */
  last_id: z.int().optional(),
});
export type Batch = { rows: Cell[][] } & Omit<z.infer<typeof batchSchema>, "rows">;

export const endSchema = z.object({ end: z.literal(true), rows: z.int() });

/** By table. */
export type RowCounts = Record<string, number>;
