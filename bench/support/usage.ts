import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const RECORDER = new URL("record-usage.mjs", import.meta.url).href;

/** Adds up the CPU time and peak memory of the Node processes that `work` runs to their end in this environment. */
export async function withUsage<T>(
  env: NodeJS.ProcessEnv,
  work: (measured: NodeJS.ProcessEnv) => Promise<T>,
): Promise<{ result: T; cpuSeconds: number; megabytes: number }> {
  const folder = mkdtempSync(join(tmpdir(), "onrecord-usage-"));
  const log = join(folder, "usage");
  try {
    const result = await work({ ...env, NODE_OPTIONS: `--import=${RECORDER}`, USAGE_LOG: log });
    const lines = readFileSync(log, "utf8").trim().split("\n");
    const total = (column: number): number => lines.reduce((sum, line) => sum + Number(line.split(" ")[column]), 0);
    return { result, cpuSeconds: total(0), megabytes: total(1) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
