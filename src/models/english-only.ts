import { OnrecordError } from "../text/errors.ts";
import { DEFAULT_MODELS } from "./default-models.ts";
import type { ModelKind } from "./model-name.ts";

/**
 * The default models know English, and get by in its alphabet. In other scripts their scores are noise that would
 * bury good keyword matches, so they refuse such a query, and the caller falls back as for any absent model.
 */
export function requireReadable(kind: ModelKind, id: string, query: string): void {
  if (id !== DEFAULT_MODELS[kind]) return;
  const latinWords = query.match(/\p{sc=Latin}+/gu)?.length ?? 0;
  const otherLetters = query.match(/(?!\p{sc=Latin})\p{L}/gu)?.length ?? 0;
  if (otherLetters <= latinWords) return;
  throw new OnrecordError(
    "unavailable",
    `The default ${kind} cannot read this script. To search it by meaning, set a multilingual ${kind}.`,
  );
}
