import { z } from "zod";
import { scrubSecrets } from "../privacy/index.ts";

export const LONGEST_QUERY = 4000;

/** A question or a search: secrets in it go before it reaches a model, an event or a log. */
export const queryField = z
  .string()
  .max(LONGEST_QUERY, `at most ${LONGEST_QUERY} characters; ask about one thing at a time`)
  .overwrite((text) => scrubSecrets(text.replaceAll("\0", " ")).trim());

export const sourceField = z.string().min(1).max(200);

export const pathField = z.string().min(1).max(4096);

const lineNumber = z.int().min(1);

/** As an array with bounds, since many MCP clients reject the JSON Schema for tuples. */
export const linesField = z.array(lineNumber).length(2).describe("[first, last], counted from 1");

export const placeFields = { source: z.string(), path: z.string(), lines: linesField };

export const documentFields = {
  title: z.string(),
  date: z.string(),
  date_origin: z.enum(["document", "git", "first_seen"]).describe("first_seen says nothing about how fresh it is"),
  outdated: z.boolean().describe("The page marks itself as outdated"),
};

/** What a reader needs to follow and weigh a passage or a quote. */
export const citedFields = {
  ...placeFields,
  citation: z.string(),
  locator: z.string().optional().describe("The page, slide, row or time in the original"),
  url: z.string().optional(),
  ...documentFields,
  notices: z.array(z.string()).optional().describe("Reasons for caution, such as: marked outdated"),
};
