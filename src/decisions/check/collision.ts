import { z } from "zod";
import { placeFields, standingSchema } from "../../action/index.ts";
import { scrubSecrets } from "../../privacy/index.ts";

const LONGEST_PROPOSAL = 200_000;

export const proposalField = z
  .string()
  .max(LONGEST_PROPOSAL, `at most ${LONGEST_PROPOSAL} characters; check its summary instead`)
  .overwrite((text) => scrubSecrets(text.replaceAll("\0", " ").replace(/\r\n?/g, "\n")).trim())
  .min(1, "the proposal is empty; say in a sentence or two what would change");

export const collisionSchema = z.object({
  ...placeFields,
  title: z.string(),
  citation: z.string(),
  quote: z.string(),
  relation: z.enum(["repeats", "contradicts", "replaces"]),
  origin: z.enum(["declared", "inferred"]).describe("declared: the proposal itself names the record as replaced"),
  explanation: z.string(),
  uncertainty: z.string(),
  decision: standingSchema,
  contacts: z.array(
    z.object({
      name: z.string(),
      role: z.enum(["author at the time", "current owner"]),
      departed: z.boolean(),
      evidence: z.string().optional(),
    }),
  ),
});

export type Collision = z.infer<typeof collisionSchema>;
