import { schemaBreaks } from "./compare-schemas.ts";
import type { ActionPromise, Surface } from "./surface.ts";

const EFFECTS_BY_HARM = ["read", "write", "destructive"];

/** What `before` promised and `after` does not, in words. Additions give nothing. */
export function breakingChanges(before: Surface, after: Surface): string[] {
  return [
    ...compareEach("action", before.actions, after.actions, actionBreaks),
    ...compareEach("command", before.commands, after.commands, (old, next, at) => schemaBreaks(old, next, "input", at)),
    ...missing(before.routes, after.routes).map((route) => `route ${route} is gone`),
    ...missing(before.exports, after.exports).map((name) => `export ${name} is gone`),
  ];
}

function compareEach<Item>(
  kind: string,
  before: Record<string, Item>,
  after: Record<string, Item>,
  compare: (old: Item, next: Item, at: string) => string[],
): string[] {
  return Object.entries(before).flatMap(([name, old]) => {
    const next = after[name];
    return next ? compare(old, next, `${kind} ${name}`) : [`${kind} ${name} is gone`];
  });
}

function actionBreaks(old: ActionPromise, next: ActionPromise, at: string): string[] {
  const doesMoreHarm = EFFECTS_BY_HARM.indexOf(next.effect) > EFFECTS_BY_HARM.indexOf(old.effect);
  return [
    ...missing(old.roles, next.roles).map((role) => `${at} is no longer open to the ${role} role`),
    ...(old.everyday && !next.everyday ? [`${at} is no longer listed over MCP by default`] : []),
    ...(doesMoreHarm ? [`${at} has the effect ${next.effect}, where it had ${old.effect}`] : []),
    ...schemaBreaks(old.input, next.input, "input", `${at} input`),
    ...schemaBreaks(old.output, next.output, "output", `${at} output`),
    ...(old.events ? schemaBreaks(old.events, next.events ?? false, "output", `${at} event`) : []),
  ];
}

function missing(before: readonly string[], after: readonly string[]): string[] {
  return before.filter((item) => !after.includes(item));
}
