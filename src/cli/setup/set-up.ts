import { realpathSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { getDefaultEnvironment, StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { accessSummary } from "../../admin/index.ts";
import { homeFolder } from "../../root/index.ts";
import { messageOf, OnrecordError } from "../../text/errors.ts";
import { VERSION } from "../../text/version.ts";
import { readLogins } from "../remote/logins.ts";
import type { Session } from "../session.ts";
import { setConfigEntry } from "./edit-config.ts";
import { configOf, EDITORS, type Editor } from "./editors.ts";

/** Editors do not start servers from a shell, so these go into the entry. None of them holds a secret. */
const CARRIED_VARIABLES = [
  "ONRECORD_EMBEDDER",
  "ONRECORD_RERANKER",
  "ONRECORD_EXTRACTOR",
  "ONRECORD_MODEL_CACHE",
  "ONRECORD_PRINCIPAL",
  "ONRECORD_ROLES",
  "ONRECORD_ALLOW_HTTP",
  "NODE_EXTRA_CA_CERTS",
];

interface ServerEntry {
  type: "stdio";
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface SetupOutcome {
  server: ServerEntry;
  checked: { principal: string };
  registered: { editor: Editor; file: string }[];
}

/** Checks the server first, so that an editor is never given an entry that does not work. */
export async function setUp(
  chosen: Editor | undefined,
  project: string | undefined,
  session: Session,
): Promise<SetupOutcome> {
  const editors = chosen ? [chosen] : EDITORS.filter((editor) => configOf(editor, project).installed);
  if (editors.length === 0) {
    throw new OnrecordError(
      "invalid_input",
      `Found no editor's settings. Name one: onrecord setup ${EDITORS.join(" | ")}`,
    );
  }
  if (process.env.ONRECORD_DATABASE_URL && !session.target().server) {
    throw new OnrecordError(
      "conflict",
      "The database's address would have to be copied into the editor's settings. Run `onrecord serve`, log in to it, and run setup again with --brain.",
    );
  }
  const brain = session.target().server;
  if (brain && !readLogins(process.env).servers[brain]) {
    throw new OnrecordError(
      "unauthenticated",
      `An editor's agent uses your login. Run \`onrecord login ${brain}\` first, with --token if you have one.`,
    );
  }
  const server = serverEntry(brain ?? "local");
  const checked = await checkOneCall(server, session.signal);
  const registered: SetupOutcome["registered"] = [];
  for (const editor of editors) {
    const { file, key } = configOf(editor, project);
    await setConfigEntry(file, [key, "onrecord"], server);
    registered.push({ editor, file });
  }
  return { server, checked, registered };
}

function serverEntry(brain: string): ServerEntry {
  const env: Record<string, string> = { ONRECORD_HOME: homeFolder(process.env), ONRECORD_BRAIN: brain };
  for (const name of CARRIED_VARIABLES) {
    const value = process.env[name];
    if (value) env[name] = value;
  }
  return { type: "stdio", command: process.execPath, args: [realpathSync(process.argv[1] ?? ""), "mcp"], env };
}

async function checkOneCall({ command, args, env }: ServerEntry, signal: AbortSignal): Promise<{ principal: string }> {
  const client = new Client({ name: "onrecord-setup", version: VERSION });
  try {
    await client.connect(new StdioClientTransport({ command, args, env: { ...getDefaultEnvironment(), ...env } }), {
      signal,
    });
    const reply = await client.callTool({ name: accessSummary.name, arguments: {} }, { signal });
    if (reply.isError) throw new Error(reply.content.map((part) => (part.type === "text" ? part.text : "")).join(" "));
    return { principal: accessSummary.output.parse(reply.structuredContent).principal };
  } catch (error) {
    throw new OnrecordError(
      "unavailable",
      `The MCP server failed its test call (${messageOf(error)}), so no editor was changed. Run \`onrecord doctor\`.`,
    );
  } finally {
    await client.close();
  }
}
