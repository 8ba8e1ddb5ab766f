// Writes the files that derive from the actions. With --check it changes nothing, and fails when one has drifted.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { compile } from "json-schema-to-typescript";
import { z } from "zod";
import { type ActionSpec, describeRole, eventSchemaOf, type JsonSchema, jsonSchemaOf } from "../src/action/index.ts";
import { browserSessionSchema, openApiDocument } from "../src/http/index.ts";
import { ACTIONS } from "../src/root/index.ts";

const NOTICE = "Generated from the actions by `npm run generate`. Do not edit.";
const TYPE_OPTIONS = {
  additionalProperties: false,
  maxItems: 2,
  style: { printWidth: 120 },
  bannerComment: `// ${NOTICE}`,
};
const actions: readonly ActionSpec[] = ACTIONS;

function objectOf(properties: Record<string, unknown>): object {
  return { type: "object", properties, required: Object.keys(properties) };
}

async function clientTypes(): Promise<string> {
  const signatures = actions.map((action) => [
    action.name,
    {
      description: action.description,
      ...objectOf({
        input: jsonSchemaOf(action, "input"),
        output: jsonSchemaOf(action, "output"),
        ...(action.events && { event: eventSchemaOf(action) }),
      }),
    },
  ]);
  const schema = {
    description: "The body and the reply of each `POST /api/v1/ACTION`.",
    ...objectOf(Object.fromEntries(signatures)),
  };
  // A list that may not be empty would become a tuple, which no ordinary array satisfies.
  const withPlainLists = JSON.parse(JSON.stringify(schema), (key, value) =>
    key === "minItems" && value === 1 ? undefined : value,
  );
  return compile(withPlainLists, "Api", TYPE_OPTIONS);
}

/** Apart from the client's types, since only the web app of the same release may rely on it. */
function sessionTypes(): Promise<string> {
  const session: object = { ...z.toJSONSchema(browserSessionSchema), description: "The reply of `/auth/session`." };
  return compile(session, "BrowserSession", TYPE_OPTIONS);
}

function fieldsOf(schema: JsonSchema): [string, JsonSchema][] {
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) =>
    typeof field === "object" ? [[name, field]] : [],
  );
}

function shapeOf(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" or ");
  if (schema.anyOf) return schema.anyOf.map(shapeOf).join(" or ");
  if (typeof schema.items === "object" && !Array.isArray(schema.items)) return `[${shapeOf(schema.items)}]`;
  if (schema.properties) return `{${Object.keys(schema.properties).join(", ")}}`;
  return [schema.type ?? "any"].flat().join(" or ");
}

function fieldTable(title: string, schema: JsonSchema): string[] {
  const rows = fieldsOf(schema).map(([name, field]) => {
    const notes = [field.description, field.default !== undefined && `Default \`${JSON.stringify(field.default)}\``];
    const optional = schema.required?.includes(name) ? "" : "?";
    return `| \`${name}${optional}\` | \`${shapeOf(field)}\` | ${notes.filter(Boolean).join(". ").replace(/[|*]/g, "\\$&")} |`;
  });
  return rows.length > 0 ? [`| ${title} | Type | |`, "|---|---|---|", ...rows, ""] : [];
}

function referencePage(): string {
  const sections = actions.flatMap((action) => [
    `## ${action.name}`,
    "",
    action.description,
    "",
    `Role: ${describeRole(action)}. Listed over MCP ${action.everyday ? "by default" : "with `--tools all`"}.`,
    "",
    ...fieldTable("Input", jsonSchemaOf(action, "input")),
    ...fieldTable("Output", jsonSchemaOf(action, "output")),
  ]);
  const introduction =
    "Each action is an MCP tool, `POST /api/v1/NAME`, `onrecord call NAME JSON` and `brain.call(NAME, input)` in the library. A `?` marks an optional field. [openapi.json](openapi.json) has the full schemas.";
  return [`<!-- ${NOTICE} -->`, "", "# Actions", "", introduction, "", ...sections].join("\n");
}

const files = {
  "docs/openapi.json": `${JSON.stringify(openApiDocument(actions), null, 1)}\n`,
  "docs/actions.md": referencePage(),
  "client/api.generated.d.ts": await clientTypes(),
  "web/src/api/session.generated.d.ts": await sessionTypes(),
};
const drifted = Object.entries(files).filter(
  ([file, text]) => !existsSync(file) || readFileSync(file, "utf8").replaceAll("\r\n", "\n") !== text,
);

for (const [file, text] of drifted) {
  if (process.argv.includes("--check")) {
    console.error(`${file} has drifted from the actions. Run \`npm run generate\`.`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}
