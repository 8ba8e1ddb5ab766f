import { execFile } from "node:child_process";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import type { LocalBrain } from "../../src/index.ts";
import { CLI } from "../support/scratch.ts";
import { millisecondsOf } from "../support/timing.ts";

export function timeCommand(env: NodeJS.ProcessEnv, ...words: string[]): Promise<number> {
  return millisecondsOf(() => promisify(execFile)(process.execPath, [CLI, ...words], { env, maxBuffer: 1 << 28 }));
}

/** Works on a brain through the built library, which is what a server runs. */
export async function withBrain<T>(env: NodeJS.ProcessEnv, work: (brain: LocalBrain) => Promise<T>): Promise<T> {
  const library: typeof import("../../src/index.ts") = await import(new URL("index.js", pathToFileURL(CLI)).href);
  const brain = await library.openBrain({ env });
  try {
    return await work(brain);
  } finally {
    await brain.close();
  }
}
