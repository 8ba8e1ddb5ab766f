import { z } from "zod";

export const decisionSettings = z.object({});

export const DECISION_DEFAULTS: z.infer<typeof decisionSettings> = {};
