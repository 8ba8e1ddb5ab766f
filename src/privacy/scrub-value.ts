import { scrubSecrets } from "./scrub-secrets.ts";
import { redact } from "./secret.ts";
import { classifyName, type SecretName } from "./secret-names.ts";
import { isPlaceholder, looksRandom } from "./secret-values.ts";

/** Deeper data is dropped rather than allowed to overflow the stack of whoever is logging it. */
const MAX_DEPTH = 200;

/** A deep copy of JSON-like data, with strings scrubbed and the values of secret-named keys replaced. */
export function scrubValue(value: unknown): unknown {
  return copy(value, undefined, new Set());
}

function copy(value: unknown, name: SecretName | undefined, ancestors: Set<object>): unknown {
  if (typeof value === "string") return name && hides(name, value) ? redact(value, name.kind) : scrubSecrets(value);
  if (typeof value === "number" || typeof value === "bigint") return name?.certain ? redact("", name.kind) : value;
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Date) return new Date(value);
  if (ancestors.has(value)) return "[circular]";
  if (ancestors.size >= MAX_DEPTH) return "[too deep]";

  ancestors.add(value);
  const inherited = name?.certain ? name : undefined;
  const result = Array.isArray(value)
    ? value.map((item) => copy(item, name, ancestors))
    : Object.fromEntries(
        entriesOf(value).map(([key, item]) => [scrubSecrets(key), copy(item, inherited ?? fieldName(key), ancestors)]),
      );
  ancestors.delete(value);
  return result;
}

function hides(name: SecretName, value: string): boolean {
  return !isPlaceholder(value) && (name.certain || looksRandom(value));
}

/** In prose "token" and "cookie" are ordinary words; as the name of a field they are not. */
function fieldName(key: string): SecretName | undefined {
  const name = classifyName(key);
  return name && { ...name, certain: name.certain || /^(?:token|authorization|cookie|credentials)$/.test(name.kind) };
}

function entriesOf(value: object): [string, unknown][] {
  // These properties of an error are not enumerable, and they are why it is being logged.
  if (!(value instanceof Error)) return Object.entries(value);
  const cause = value.cause === undefined ? {} : { cause: value.cause };
  return Object.entries({ ...value, name: value.name, message: value.message, stack: value.stack, ...cause });
}
