import { z } from "zod";

export const checkSchema = z.object({
  name: z.string(),
  status: z.enum(["ok", "warning", "failed"]),
  detail: z.string(),
});
export type Check = z.infer<typeof checkSchema>;
