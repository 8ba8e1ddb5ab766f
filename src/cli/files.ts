import { existsSync, readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { z } from "zod";
import { renameOver } from "../disk/index.ts";
import { OnrecordError } from "../text/errors.ts";

/** Editors on Windows add a byte-order mark, and PowerShell's `>` writes UTF-16. */
export function readTextFile(file: string): string {
  const bytes = readFileSync(file);
  const marks: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
  return new TextDecoder(marks[bytes.subarray(0, 2).toString("hex")] ?? "utf-8").decode(bytes);
}

/** Undefined when there is no such file. `advice` is the next step when it is not what `schema` describes. */
export function readJsonFile<Value>(file: string, schema: z.ZodType<Value>, advice: string): Value | undefined {
  if (!existsSync(file)) return undefined;
  const text = readTextFile(file);
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new OnrecordError("conflict", `${file} is not in the expected form. ${advice}`);
  }
}

/** Whole or not at all. */
export async function replaceFile(file: string, text: string, mode: number): Promise<void> {
  const draft = `${file}.${process.pid}.tmp`;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(draft, text, { mode });
  await renameOver(draft, file);
}
