import { z } from "zod";
import { type Audience, grantSchema } from "../access/index.ts";

export const grantsField = z.array(grantSchema).max(1000);

export const visibilityFields = {
  visibility: z.enum(["private", "listed", "organisation"]),
  audience: z.array(z.string()).describe("When listed: who sees it, beside its owner"),
};

export function describeAudience(audience: Audience): z.infer<z.ZodObject<typeof visibilityFields>> {
  if (audience === "organisation") return { visibility: "organisation", audience: [] };
  return { visibility: audience.length > 0 ? "listed" : "private", audience: [...audience] };
}
