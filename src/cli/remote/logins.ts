import { join } from "node:path";
import { z } from "zod";
import { homeFolder } from "../../root/index.ts";
import { readJsonFile, replaceFile } from "../files.ts";

const loginsSchema = z.object({
  /** The server of the last login. */
  current: z.string().optional(),
  /** By server. `session` is the id to revoke on logout; a pasted token has none. */
  servers: z.record(z.string(), z.object({ token: z.string(), session: z.string().optional() })),
});

export type Logins = z.infer<typeof loginsSchema>;

const fileOf = (env: NodeJS.ProcessEnv): string => join(homeFolder(env), "logins.json");

export function readLogins(env: NodeJS.ProcessEnv): Logins {
  return readJsonFile(fileOf(env), loginsSchema, "Delete it, and run `onrecord login` again.") ?? { servers: {} };
}

export function writeLogins(env: NodeJS.ProcessEnv, logins: Logins): Promise<void> {
  return replaceFile(fileOf(env), `${JSON.stringify(logins, null, 2)}\n`, 0o600);
}
