import { z } from "zod";

export const graphSettings = z.object({});

export const GRAPH_DEFAULTS: z.infer<typeof graphSettings> = {};
