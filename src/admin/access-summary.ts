import { z } from "zod";
import { roleSchema } from "../access/index.ts";
import { type ActionSpec, defineAction, mayCall } from "../action/index.ts";
import type { Settings } from "../settings/index.ts";

interface Services {
  settings: Settings;
  catalogue: readonly ActionSpec[];
}

export const accessSummary = defineAction({
  name: "access_summary",
  title: "Who am I here",
  description: "Your identity, roles and tools in this brain, and its guidance for agents.",
  role: "reader",
  effect: "read",
  everyday: true,
  input: z.strictObject({}),
  output: z.object({
    principal: z.string(),
    kind: z.enum(["person", "agent"]),
    owner: z.string().nullable().describe("The person whose access you share"),
    roles: z.array(roleSchema),
    groups: z.array(z.string()),
    tools: z.array(z.string()),
    guidance: z.string(),
  }),
  async handler(_input, { caller }, { settings, catalogue }: Services) {
    return {
      principal: caller.name,
      kind: caller.kind,
      owner: caller.owner,
      roles: [...caller.roles],
      groups: [...caller.groups],
      tools: catalogue.filter((action) => mayCall(caller.roles, action)).map((action) => action.name),
      guidance: (await settings.read()).guidance,
    };
  },
});
