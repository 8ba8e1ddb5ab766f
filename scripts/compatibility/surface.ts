import { readFileSync } from "node:fs";
import type { JsonSchema } from "../../src/action/index.ts";

export interface ActionPromise {
  /** Any one of them may call it. */
  roles: string[];
  everyday: boolean;
  effect: string;
  input: JsonSchema;
  output: JsonSchema;
  events?: JsonSchema;
}

/** What other programs can depend on. */
export interface Surface {
  actions: Record<string, ActionPromise>;
  /** Each command's flags and numbered arguments, as the schema of an input. */
  commands: Record<string, JsonSchema>;
  routes: string[];
  exports: string[];
}

export const SNAPSHOT_FILE = new URL("../../test/compatibility/surface.json", import.meta.url);

export function recordedSurface(): Surface {
  return JSON.parse(readFileSync(SNAPSHOT_FILE, "utf8"));
}
