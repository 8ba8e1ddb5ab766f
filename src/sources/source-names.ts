import { basename, dirname } from "node:path";
import { z } from "zod";
import { CONTROL_CHARACTERS } from "../access/index.ts";
import { scrubSecrets } from "../privacy/index.ts";

const LONGEST_NAME = 100;

/** A citation reads `source:path`, so a name cannot hold a colon. */
export const sourceNameSchema = z
  .string()
  .trim()
  .max(LONGEST_NAME)
  .regex(new RegExp(`^[^:${CONTROL_CHARACTERS}]+$`), "a source's name is not empty and has no colon")
  .refine((name) => scrubSecrets(name) === name, "this looks like a secret; choose another name")
  .normalize("NFC");

/** `docs`, then `billing-docs` after its parent folder, then `docs-2` and so on. */
export function* namesForFolder(location: string): Generator<string> {
  const name = tidy(basename(location)) || "root";
  const parent = tidy(basename(dirname(location)));
  yield name;
  if (parent) yield `${parent}-${name}`;
  for (let number = 2; ; number++) yield `${name}-${number}`;
}

function tidy(folderName: string): string {
  return [...scrubSecrets(folderName).normalize("NFC")]
    .slice(0, LONGEST_NAME / 2 - 1)
    .join("")
    .replace(/[:\p{Cc}]/gu, "-")
    .trim();
}
