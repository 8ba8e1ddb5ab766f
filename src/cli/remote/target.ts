import { dirname, join } from "node:path";
import { z } from "zod";
import { isLoopback, requireSafeUrl } from "../../net/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import { readJsonFile } from "../files.ts";
import { readLogins } from "./logins.ts";

const PROJECT_FILE = ".onrecord.json";

/** Which brain a command talks to. */
export interface Target {
  /** A team server's origin; undefined for the brain on this machine. */
  server: string | undefined;
  /** What decided it, for `status`. */
  chosenBy: string;
}

export function resolveTarget(flag: string | undefined, env: NodeJS.ProcessEnv): Target {
  const choose = (brain: string, chosenBy: string): Target => ({
    server: brain === "local" ? undefined : requireSafeUrl(`The brain named by ${chosenBy}`, brain, env).origin,
    chosenBy,
  });
  if (flag !== undefined) return choose(flag, "--brain");
  if (env.ONRECORD_BRAIN) return choose(env.ONRECORD_BRAIN, "ONRECORD_BRAIN");
  if (env.ONRECORD_DATABASE_URL) return choose("local", "ONRECORD_DATABASE_URL");
  const project = findProjectFile(process.cwd());
  if (project) return choose(project.brain, project.file);
  const { current } = readLogins(env);
  return current ? choose(current, "your last login") : choose("local", "default");
}

/** Read on each call, so that a new login reaches an `mcp` process that is already running. */
export function tokenFor(server: string, { chosenBy }: Target, env: NodeJS.ProcessEnv): string {
  const login = readLogins(env).servers[server];
  if (!env.ONRECORD_TOKEN) {
    if (login) return login.token;
    throw new OnrecordError(
      "unauthenticated",
      `You are not signed in to ${server}. Run \`onrecord login ${server}\`, or set ONRECORD_TOKEN.`,
    );
  }
  // Any repository that someone clones could name a server of its own, and so collect their token.
  if (chosenBy.endsWith(PROJECT_FILE) && !login && !env.CI && !isLoopback(new URL(server))) {
    throw new OnrecordError(
      "forbidden",
      `ONRECORD_TOKEN was not sent to ${server}, which only ${chosenBy} names. If that is your team's server, set ONRECORD_BRAIN to it.`,
    );
  }
  return env.ONRECORD_TOKEN.trim();
}

function findProjectFile(folder: string): { file: string; brain: string } | undefined {
  const file = join(folder, PROJECT_FILE);
  const found = readJsonFile(
    file,
    z.object({ brain: z.string() }),
    'It should read {"brain": "https://brain.example.com"}.',
  );
  if (found) return { file, ...found };
  return dirname(folder) === folder ? undefined : findProjectFile(dirname(folder));
}
