import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Argument, Command, Option } from "commander";
import { parseSync } from "vite";
import manifest from "../../package.json" with { type: "json" };
import { ROLES } from "../../src/access/index.ts";
import { type ActionSpec, eventSchemaOf, type JsonSchema, jsonSchemaOf, mayCall } from "../../src/action/index.ts";
import { createProgram } from "../../src/cli/program.ts";
import { Session } from "../../src/cli/session.ts";
import { createApp } from "../../src/http/app.ts";
import { readServerConfig } from "../../src/http/config.ts";
import { createLogger } from "../../src/http/index.ts";
import { ACTIONS, composeBrain } from "../../src/root/index.ts";
import type { ActionPromise, Surface } from "./surface.ts";

const ENTRY_SOURCES: Record<keyof typeof manifest.exports, string> = {
  ".": "src/index.ts",
  "./api": "client/api.generated.d.ts",
};

/** Its variants name the stages of ranking, which may change. */
const UNPROMISED_ACTIONS = ["eval_question"];
/** The web app's own, which ships with its server, and the methods that are there only to be refused. */
const UNPROMISED_ROUTES = /^\w+ \/(?:assets\/|auth\/session$)|^(?!POST )\w+ \/api\//;

export async function currentSurface(): Promise<Surface> {
  const actions = ACTIONS.filter(({ name }) => !UNPROMISED_ACTIONS.includes(name));
  const surface: Surface = {
    actions: Object.fromEntries(actions.map((action) => [action.name, promiseOf(action)])),
    commands: Object.fromEntries(commandsOf(createProgram(new Session(new AbortController().signal)))),
    routes: (await routes()).filter((route) => !UNPROMISED_ROUTES.test(route)),
    exports: Object.entries(ENTRY_SOURCES).flatMap(([entry, file]) => exportsOf(manifest.name + entry.slice(1), file)),
  };
  // A description may be reworded. A field that is called `description` has a schema, and stays.
  const withoutProse = (key: string, value: unknown): unknown =>
    key === "description" && typeof value === "string" ? undefined : value;
  return JSON.parse(JSON.stringify(surface, withoutProse));
}

function promiseOf(action: ActionSpec): ActionPromise {
  return {
    roles: ROLES.filter((role) => mayCall([role], action)),
    everyday: action.everyday ?? false,
    effect: action.effect,
    input: jsonSchemaOf(action, "input"),
    output: jsonSchemaOf(action, "output"),
    events: eventSchemaOf(action),
  };
}

export function commandsOf(command: Command, parent = ""): [name: string, usage: JsonSchema][] {
  const fields = [
    ...command.registeredArguments.map((argument, index) => ({
      name: `argument ${index + 1}`,
      isRequired: argument.required,
      schema: formsOf(argument, ["string"]),
    })),
    ...command.options.flatMap((option) => {
      const schema = formsOf(
        option,
        option.required ? ["string"] : option.optional ? ["string", "boolean"] : ["boolean"],
      );
      return [option.long, option.short].flatMap((name) =>
        name ? { name, isRequired: option.mandatory, schema } : [],
      );
    }),
  ];
  const usage: JsonSchema = {
    type: "object",
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
    required: fields.filter(({ isRequired }) => isRequired).map(({ name }) => name),
  };
  return [command.name(), ...command.aliases()].flatMap((name) => [
    [parent + name, usage],
    ...command.commands.flatMap((child) => commandsOf(child, `${parent}${name} `)),
  ]);
}

function formsOf(
  { argChoices, defaultValue, variadic }: Argument | Option,
  types: ("string" | "boolean")[],
): JsonSchema {
  const forms = types.map((type): JsonSchema => ({ type, enum: type === "string" ? argChoices : undefined }));
  if (variadic) forms.push({ type: "array" });
  return { ...(forms.length === 1 ? forms[0] : { anyOf: forms }), default: defaultValue };
}

async function routes(): Promise<string[]> {
  const home = mkdtempSync(join(tmpdir(), "onrecord-surface-"));
  const brain = await composeBrain({ env: { ONRECORD_HOME: home } });
  try {
    const log = createLogger({ ONRECORD_LOG_LEVEL: "silent" });
    const app = createApp({ brain, config: readServerConfig({}, "127.0.0.1"), provider: undefined, log });
    // Middleware has a wildcard, and the name of a parameter is no part of an address.
    const named = app.routes.filter(({ path }) => !path.endsWith("*"));
    return [...new Set(named.map(({ method, path }) => `${method} ${path.replace(/:[^/]+/g, ":name")}`))].sort();
  } finally {
    await brain.close();
    rmSync(home, { recursive: true });
  }
}

function exportsOf(entry: string, file: string): string[] {
  const { staticExports } = parseSync(file, readFileSync(new URL(`../../${file}`, import.meta.url), "utf8")).module;
  return staticExports
    .flatMap(({ entries }) => entries)
    .map(({ exportName, isType }) => `${isType ? "type " : ""}${exportName.name} from ${entry}`)
    .sort();
}
