import { isDeepStrictEqual } from "node:util";
import type { JsonSchema } from "../../src/action/index.ts";

type Schema = JsonSchema | boolean;
type Direction = "input" | "output";

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"] as const;
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"] as const;
/** Whether a new one admits all that the old one did cannot be decided, so any change counts. */
const OPAQUE_RULES = ["pattern", "format", "multipleOf", "uniqueItems", "propertyNames", "allOf", "not"] as const;

/**
 * How a client of `before` would be broken by `after`. An input must accept all that it did, with the same defaults.
 * An output must keep its fields and their types, though it may gain fields, enum values and kinds of object.
 */
export function schemaBreaks(before: Schema, after: Schema, direction: Direction, at: string): string[] {
  if (isDeepStrictEqual(before, after)) return [];
  const [olds, news] = [alternativesOf(before), alternativesOf(after)];
  const breaks = olds.flatMap((old) => {
    const candidates = news.filter((next) => isSameKind(old, next, direction));
    if (candidates.length === 0) return direction === "output" && old.type === "null" ? [] : [lost(old, direction, at)];
    const attempts = candidates.map((next) => breaksWithinKind(old, next, direction, at));
    return attempts.reduce((fewest, attempt) => (attempt.length < fewest.length ? attempt : fewest));
  });
  if (direction === "output") {
    const strange = news.filter((next) => !olds.some((old) => admitsType(old, next)));
    breaks.push(...strange.map((next) => `${at} can now be ${nameOf(next)}`));
  } else if (typeof before === "object" && "default" in before) {
    if (typeof after !== "object" || !isDeepStrictEqual(before.default, after.default))
      breaks.push(`${at} no longer defaults to ${JSON.stringify(before.default)}`);
  }
  return [...new Set(breaks)];
}

/** Unions, lists of types and enums, as schemas that have at most one type and one value each. */
function alternativesOf(schema: Schema): JsonSchema[] {
  if (typeof schema === "boolean") return schema ? [{}] : [];
  const union = schema.anyOf ?? schema.oneOf;
  if (union) return union.flatMap(alternativesOf);
  const { enum: values, ...rest } = schema;
  if (values) return values.map((value) => (value === null ? { type: "null" } : { ...rest, const: value }));
  return [schema.type].flat().map((type) => ({ ...schema, type }));
}

function admitsType(wide: JsonSchema, narrow: JsonSchema): boolean {
  return !wide.type || wide.type === narrow.type || (wide.type === "number" && narrow.type === "integer");
}

function isSameKind(old: JsonSchema, next: JsonSchema, direction: Direction): boolean {
  if (direction === "input") return admitsType(next, old) && (!("const" in next) || next.const === old.const);
  return admitsType(old, next) && (!("const" in old && "const" in next) || next.const === old.const);
}

function lost(old: JsonSchema, direction: Direction, at: string): string {
  return `${at} ${direction === "input" ? "no longer accepts" : "is no longer"} ${nameOf(old)}`;
}

function nameOf(schema: JsonSchema): string {
  return "const" in schema ? JSON.stringify(schema.const) : `any ${schema.type ?? "value"}`;
}

function breaksWithinKind(old: JsonSchema, next: JsonSchema, direction: Direction, at: string): string[] {
  if (!old.type || !next.type) return [];
  const itemOf = ({ items = true }: JsonSchema): Schema =>
    Array.isArray(items) ? { anyOf: items.flatMap(alternativesOf) } : items;
  const places = Math.max(old.prefixItems?.length ?? 0, next.prefixItems?.length ?? 0);
  return [
    ...(old.$ref === next.$ref ? [] : [`${at} refers to another definition`]),
    ...(direction === "input" ? tightenedRules(old, next).map((rule) => `${at} has a stricter ${rule}`) : []),
    ...schemaBreaks(itemOf(old), itemOf(next), direction, `${at}[]`),
    ...Array.from({ length: places }, (_, place) => {
      const [was, is] = [old.prefixItems?.[place] ?? itemOf(old), next.prefixItems?.[place] ?? itemOf(next)];
      return schemaBreaks(was, is, direction, `${at}[${place}]`);
    }).flat(),
    ...fieldBreaks(old, next, direction, at),
  ];
}

function tightenedRules(old: JsonSchema, next: JsonSchema): string[] {
  const bound = (value: unknown, none: number): number => (typeof value === "number" ? value : none);
  return [
    ...LOWER_BOUNDS.filter((rule) => bound(next[rule], -Infinity) > bound(old[rule], -Infinity)),
    ...UPPER_BOUNDS.filter((rule) => bound(next[rule], Infinity) < bound(old[rule], Infinity)),
    ...OPAQUE_RULES.filter((rule) => rule in next && !isDeepStrictEqual(old[rule], next[rule])),
  ];
}

function fieldBreaks(old: JsonSchema, next: JsonSchema, direction: Direction, at: string): string[] {
  const kept = Object.entries(old.properties ?? {}).flatMap(([name, field]) => {
    const successor = next.properties?.[name];
    return successor === undefined
      ? [`${at}.${name} is gone`]
      : schemaBreaks(field, successor, direction, `${at}.${name}`);
  });
  const [wereRequired, areRequired] = [old.required ?? [], next.required ?? []];
  const presence =
    direction === "input"
      ? areRequired.filter((name) => !wereRequired.includes(name)).map((name) => `${at}.${name} is now required`)
      : wereRequired
          .filter((name) => next.properties?.[name] !== undefined && !areRequired.includes(name))
          .map((name) => `${at}.${name} can now be absent`);
  const others = schemaBreaks(
    old.additionalProperties ?? true,
    next.additionalProperties ?? true,
    direction,
    `${at}.*`,
  );
  return [...kept, ...presence, ...others];
}
