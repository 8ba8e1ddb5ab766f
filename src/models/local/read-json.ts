import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { z } from "zod";
import { systemCodeOf } from "../../text/errors.ts";

/** A missing file is read as `undefined`, so the schema decides whether it may be absent. */
export async function readJson<Value>(path: string, schema: z.ZodType<Value>): Promise<Value> {
  const text = await readFile(path, "utf8").catch((error: unknown) => {
    if (systemCodeOf(error) !== "ENOENT") throw error;
    return undefined;
  });
  try {
    return schema.parse(text === undefined ? undefined : JSON.parse(text));
  } catch {
    throw new Error(`${basename(path)} is ${text === undefined ? "missing" : "malformed"}`);
  }
}
