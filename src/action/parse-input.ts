import type { z } from "zod";
import { OnrecordError } from "../text/errors.ts";

const MOST_PROBLEMS = 5;

export function parseInput<Input extends z.ZodObject>(action: string, schema: Input, input: unknown): z.output<Input> {
  const parsed = schema.safeParse(input === undefined ? {} : input);
  if (parsed.success) {
    if (!holdsNul(parsed.data)) return parsed.data;
    throw new OnrecordError("invalid_input", `The input to ${action} holds a NUL character. Remove it.`);
  }
  const { issues } = parsed.error;
  const problems = issues
    .slice(0, MOST_PROBLEMS)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message).slice(0, 300));
  const fields = Object.keys(schema.shape);
  const tooLarge = issues.every((issue) => issue.code === "too_big" && issue.origin === "string");
  throw new OnrecordError(
    tooLarge ? "too_large" : "invalid_input",
    `Invalid input to ${action}: ${problems.join("; ")}. It takes ${fields.length > 0 ? fields.join(", ") : "no fields"}.`,
  );
}

/** PostgreSQL cannot store one, and file systems refuse it. */
function holdsNul(value: unknown): boolean {
  if (typeof value === "string") return value.includes("\0");
  return typeof value === "object" && value !== null && Object.values(value).some(holdsNul);
}
