import { Command, Option } from "commander";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { breakingChanges } from "../../scripts/compatibility/breaking-changes.ts";
import { schemaBreaks } from "../../scripts/compatibility/compare-schemas.ts";
import { commandsOf, currentSurface } from "../../scripts/compatibility/current-surface.ts";
import { recordedSurface } from "../../scripts/compatibility/surface.ts";
import { jsonSchemaOf } from "../../src/action/index.ts";

const NOTHING = { actions: {}, commands: {}, routes: [], exports: [] };

test("every recorded action, command, route and export is kept", async () => {
  expect(breakingChanges(recordedSurface(), await currentSurface())).toEqual([]);
});

test("the loss of any of them is found, and their addition is not", () => {
  const recorded = recordedSurface();
  expect(breakingChanges(NOTHING, recorded)).toEqual([]);
  expect(breakingChanges(recorded, NOTHING)).toEqual(
    expect.arrayContaining([
      "action search is gone",
      "command onrecord token create is gone",
      "route POST /api/v1/:name is gone",
      "export openBrain from onrecord is gone",
      "export type Api from onrecord/api is gone",
    ]),
  );

  const changed = structuredClone(recorded);
  Object.assign(changed.actions.search, { roles: ["admin"], everyday: false, effect: "write" });
  delete changed.actions.search.input.properties.mode;
  delete changed.actions.search.output.properties.results.items.properties.path;
  delete changed.actions.ask.events;
  expect(breakingChanges(recorded, changed)).toEqual([
    "action search is no longer open to the reader role",
    "action search is no longer listed over MCP by default",
    "action search has the effect write, where it had read",
    "action search input.mode is gone",
    "action search output.results[].path is gone",
    "action ask event is no longer any object",
  ]);
});

const text = z.string();
const kind = (type, fields = {}) => z.object({ type: z.literal(type), ...fields });

describe.each([
  {
    direction: "input",
    /** Each a field before, the field after a change that breaks callers, and the finding. Undoing it breaks none. */
    changes: [
      [text.optional(), text, "a is now required"],
      [text.max(9), text.max(8), "a has a stricter maxLength"],
      [z.number(), z.number().min(1), "a has a stricter minimum"],
      [text, text.regex(/x/), "a has a stricter pattern"],
      [z.number(), z.int(), "a no longer accepts any number"],
      [text.nullable(), text, "a no longer accepts any null"],
      [z.enum(["x", "y"]), z.enum(["x"]), 'a no longer accepts "y"'],
      [text, z.enum(["x"]), "a no longer accepts any string"],
      [z.union([text, text.array()]), text, "a no longer accepts any array"],
      [z.unknown(), text, "a no longer accepts any value"],
      [text.array(), text.min(1).array(), "a[] has a stricter minLength"],
      [z.record(text, z.number()), z.record(text, z.int()), "a.* no longer accepts any number"],
      [z.object({}), z.strictObject({}), "a.* no longer accepts any value"],
      [z.strictObject({ b: text.optional() }), z.strictObject({}), "a.b is gone"],
      [z.int().default(1), z.int().optional(), "a no longer defaults to 1"],
    ],
  },
  {
    direction: "output",
    changes: [
      [text, text.optional(), "a can now be absent"],
      [text, text.nullable(), "a can now be any null"],
      [z.int(), z.number(), "a can now be any number"],
      [text, z.unknown(), "a can now be any value"],
      [z.enum(["x", "y"]), z.enum(["x"]), 'a is no longer "y"'],
      [z.object({ b: text.optional() }), z.object({}), "a.b is gone"],
      [z.object({ b: text }).array(), z.object({}).array(), "a[].b is gone"],
      [z.tuple([text, z.int()]), z.tuple([text, z.int().nullable()]), "a[1] can now be any null"],
      [z.union([kind("x"), kind("y")]), kind("x"), 'a.type is no longer "y"'],
      [z.union([kind("x"), kind("y", { b: text })]), z.union([kind("y"), kind("x")]), "a.b is gone"],
    ],
  },
])("a change of an $direction", ({ direction, changes }) => {
  const schemaOf = (a) => jsonSchemaOf({ name: "example", [direction]: z.object({ a }) }, direction);
  const breaks = (before, after) => schemaBreaks(schemaOf(before), schemaOf(after), direction, "");

  test.each(changes.map(([before, after, finding]) => [finding, before, after]))("%s", (finding, before, after) => {
    expect(breaks(before, after)).toContain(`.${finding}`);
    expect(breaks(after, before)).toEqual([]);
  });
});

test.each([
  ["--all is gone", (c) => c.option("--all"), (c) => c],
  ["-a is gone", (c) => c.option("-a, --all"), (c) => c.option("--all")],
  ["--all no longer accepts any boolean", (c) => c.option("--all [x]"), (c) => c.option("--all <x>")],
  ["--to is now required", (c) => c.option("--to <x>"), (c) => c.requiredOption("--to <x>")],
  ['--to no longer defaults to "y"', (c) => c.option("--to <x>", "", "y"), (c) => c.option("--to <x>")],
  [
    '--to no longer accepts "y"',
    (c) => c.addOption(new Option("--to <x>").choices(["x", "y"])),
    (c) => c.addOption(new Option("--to <x>").choices(["x"])),
  ],
  ["argument 1 is now required", (c) => c.argument("[x]"), (c) => c.argument("<y>")],
  ["argument 1 no longer accepts any array", (c) => c.argument("<x...>"), (c) => c.argument("<x>")],
  ["ls is gone", (c) => c.alias("ls"), (c) => c],
])("a change of a command: %s", (finding, before, after) => {
  const surfaceOf = (define) => {
    const program = new Command("tool");
    define(program.command("list"));
    return { ...NOTHING, commands: JSON.parse(JSON.stringify(Object.fromEntries(commandsOf(program)))) };
  };
  expect(breakingChanges(surfaceOf(before), surfaceOf(after))).toEqual([expect.stringContaining(finding)]);
  expect(breakingChanges(surfaceOf(after), surfaceOf(before))).toEqual([]);
});
