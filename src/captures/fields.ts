import { z } from "zod";
import { linesField, sourceField } from "../action/index.ts";
import { CATEGORIES } from "../privacy/index.ts";
import { parseDate } from "../text/dates.ts";

export const LONGEST_CAPTURE = 500_000;
const LARGEST_METADATA = 2_000_000;

export const contentField = z
  .string()
  .max(LONGEST_CAPTURE, `at most ${LONGEST_CAPTURE} characters; send it in parts`)
  .refine((text) => text.trim() !== "", "it is empty; send the text");

export const destinationFields = {
  source: sourceField.optional().describe("By default, your own private source"),
  sanitize: z.boolean().optional().describe("Drop lines about recruiting and personal life"),
};

export const aboutFields = {
  title: z.string().max(300).optional(),
  id: z.string().min(1).max(500).optional().describe("Your own id; importing it again replaces the text"),
  date: z
    .string()
    .refine((date) => parseDate(date) !== undefined, "not a date that can be read in only one way; write YYYY-MM-DD")
    .optional(),
  place: z.string().max(200).optional().describe("The channel or meeting"),
  url: z
    .string()
    .max(2000)
    .refine((url) => /^https?:\/\/\S+$/i.test(url) && URL.canParse(url), "give an http:// or https:// address")
    .optional(),
  tags: z.array(z.string().max(100)).max(50).optional(),
  metadata: z
    .record(z.string(), z.unknown())
    .refine((metadata) => JSON.stringify(metadata).length <= LARGEST_METADATA, "it is over 2 MB; send less of it")
    .optional(),
};

export const participantSchema = z.union([
  z.string().max(300),
  z.object({ name: z.string().max(200).nullish(), email: z.string().max(300).nullish() }),
]);

export const dispositionField = z.enum(["allowed", "quarantined", "suppressed"]);

export const importedSchema = z.object({
  disposition: dispositionField,
  path: z.string(),
  held: z
    .array(z.object({ category: z.enum(CATEGORIES), lines: linesField.optional() }))
    .describe("What the privacy screen kept out: these lines, or else all of it"),
});

export const receiptFields = {
  source: z.string(),
  classifier_failure: z.string().optional().describe("Why the privacy screen's floor had to work alone"),
};

export const receiptSchema = z.object({
  ...importedSchema.shape,
  ...receiptFields,
  readers: z.array(z.string()).optional().describe("Present when its participants narrow who sees it"),
});
