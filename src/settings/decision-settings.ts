import { z } from "zod";

export const decisionSettings = z.object({
  paired_sources: z
    .array(
      z
        .string()
        .max(401)
        .regex(/^[^:]+:[^:]+$/, "two source names with a colon between them, like adrs:rfcs"),
    )
    .max(100)
    .describe("Pairs of sources, as a:b, whose decision records may supersede one another"),
  alert_webhook_groups: z
    .array(z.string().min(1).max(200))
    .max(100)
    .describe("The alert webhook is sent only what a member of these groups may see"),
});

export const DECISION_DEFAULTS: z.infer<typeof decisionSettings> = { paired_sources: [], alert_webhook_groups: [] };
