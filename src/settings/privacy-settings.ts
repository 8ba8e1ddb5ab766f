import { z } from "zod";

export const privacySettings = z.object({
  privacy_classifier: z
    .enum(["local", "jev", "model", "deterministic"])
    .describe("What judges text after the privacy floor"),
  classify_everything: z
    .boolean()
    .describe("Send every section of curated documents to it, not only the doubtful ones"),
  sanitizing: z.boolean().describe("Whether captures and sources that ask to be sanitised are"),
  quarantine_hours: z.int().min(1).max(720).describe("How long a held capture is kept, encrypted, for review"),
});

export const PRIVACY_DEFAULTS: z.infer<typeof privacySettings> = {
  privacy_classifier: "local",
  classify_everything: false,
  sanitizing: true,
  quarantine_hours: 72,
};
