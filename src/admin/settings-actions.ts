import { z } from "zod";
import { defineAction } from "../action/index.ts";
import { scrubSecrets } from "../privacy/index.ts";
import { type Settings, settingsSchema } from "../settings/index.ts";

export const settingsGet = defineAction({
  name: "settings_get",
  title: "Read the settings",
  description: "Read the brain's settings, defaults included.",
  role: "admin",
  effect: "read",
  input: z.strictObject({}),
  output: settingsSchema,
  handler: (_input, _context, { settings }: { settings: Settings }) => settings.read(),
});

const names = settingsSchema.keyof();

export const settingsUpdate = defineAction({
  name: "settings_update",
  title: "Change settings",
  description: "Change the settings given and leave the rest. Those named in reset return to their defaults.",
  role: "admin",
  effect: "write",
  audited: [...names.options, "reset"],
  input: z.strictObject({ ...settingsSchema.partial().shape, reset: z.array(names).max(100).optional() }),
  output: settingsSchema,
  async handler({ reset = [], guidance, ...changes }, _context, { settings }: { settings: Settings }) {
    await settings.patch({
      ...changes,
      guidance: guidance && scrubSecrets(guidance),
      ...Object.fromEntries(reset.map((name) => [name, null])),
    });
    return settings.read();
  },
});
