import { z } from "zod";
import { type Principal, roleSchema, type Tokens } from "../access/index.ts";
import { defineAction } from "../action/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { timestamp } from "../text/time.ts";
import { expiryField, expiryTime } from "./fields.ts";
import type { PeopleServices } from "./services.ts";

const idField = z.string().min(1).max(200);

const tokenSchema = z.object({
  id: z.string(),
  kind: z.enum(["token", "session"]),
  principal: z.string(),
  owner: z.string().nullable(),
  roles: z.array(roleSchema).nullable().describe("The most that it allows; null for a session"),
  status: z.enum(["active", "expired", "revoked"]),
  created_by: z.string(),
  created_at: z.string(),
  expires_at: z.string().nullable(),
});

type Token = z.infer<typeof tokenSchema>;

export const tokenList = defineAction({
  name: "token_list",
  title: "List tokens",
  description: "List your own tokens and sessions and those of your agents; admins see everyone's. Never the secrets.",
  role: "any",
  effect: "read",
  input: z.strictObject({}),
  output: z.object({ tokens: z.array(tokenSchema) }),
  handler: async (_input, { caller }, { tokens }: PeopleServices) => ({ tokens: await managedBy(caller, tokens) }),
});

export const tokenRevoke = defineAction({
  name: "token_revoke",
  title: "Revoke tokens",
  description:
    "End a token or session by its id, or by a principal's name all of its own and its agents', from the next call on every server.",
  role: "any",
  effect: "destructive",
  audited: ["id"],
  input: z.strictObject({ id: idField.describe("A token's id, or a principal's name") }),
  output: z.object({ revoked: z.array(z.string()) }),
  async handler({ id }, { caller }, { tokens }: PeopleServices) {
    const managed = await managedBy(caller, tokens);
    const byId = managed.filter((token) => token.id === id);
    const matching = byId.length > 0 ? byId : managed.filter((token) => token.principal === id || token.owner === id);
    if (matching.length === 0) throw noSuchToken();
    const live = matching.filter((token) => token.status !== "revoked");
    for (const token of live) await tokens.change(token.id, { revoked_at: timestamp() });
    return { revoked: live.map((token) => token.id) };
  },
});

export const tokenExpire = defineAction({
  name: "token_expire",
  title: "Set a token's expiry",
  description: "Bring a token's end forward, for example to let a rotation overlap. It can never be put off.",
  role: "any",
  effect: "destructive",
  audited: ["id", "expires"],
  input: z.strictObject({ id: idField, expires: expiryField }),
  output: z.object({ id: z.string(), expires_at: z.string() }),
  async handler({ id, expires }, { caller }, { tokens }: PeopleServices) {
    const token = (await managedBy(caller, tokens)).find((candidate) => candidate.id === id);
    if (!token) throw noSuchToken();
    const expires_at = expiryTime(expires);
    if (token.expires_at !== null && token.expires_at < expires_at) {
      throw new OnrecordError("conflict", `It already ends at ${token.expires_at}. For longer, create a new token.`);
    }
    await tokens.change(id, { expires_at });
    return { id, expires_at };
  },
});

async function managedBy(caller: Principal, tokens: Tokens): Promise<Token[]> {
  const all = await tokens.list();
  return caller.roles.includes("admin")
    ? all
    : all.filter(({ principal, owner }) => [principal, owner].includes(caller.name));
}

function noSuchToken(): OnrecordError {
  return new OnrecordError("not_found", "You have no such token. `onrecord token list` shows their ids.");
}
