import { z } from "zod";

const PHRASING = /^\s*\{(subject|object)\}[^{}]*\p{L}[^{}]*\{(?!\1)(?:subject|object)\}[\s.]*$/u;

const kinds = z.array(z.enum(["person", "team", "company", "project", "service", "meeting"])).min(1);

const relationType = z.strictObject({
  name: z.string().regex(/^[a-z][a-z0-9_]{1,39}$/, "lower-case letters, digits and _, such as supplies_to"),
  phrasings: z
    .array(
      z.string().max(120).regex(PHRASING, 'words between {subject} and {object}, such as "{subject} audits {object}"'),
    )
    .min(1)
    .max(50),
  subject: kinds.optional().describe("What the subject can be; by default, anything"),
  object: kinds.optional(),
});

export const graphSettings = z.object({
  relation_types: z.array(relationType).max(50).describe("The company's own relations, found from the next sync on"),
});

export const GRAPH_DEFAULTS: z.infer<typeof graphSettings> = { relation_types: [] };
