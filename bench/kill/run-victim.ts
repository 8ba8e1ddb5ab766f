import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { systemCodeOf } from "../../src/text/errors.ts";
import type { Step } from "./phases.ts";

const VICTIM = fileURLToPath(new URL("victim.mjs", import.meta.url));

export interface Outcome {
  acknowledged: number;
  /** How long its work took. Undefined when it was killed first. */
  workMs: number | undefined;
}

/** With no steps, the work is opening the brain. The kill takes the whole process group, git included. */
export async function runVictim(
  env: NodeJS.ProcessEnv,
  steps: readonly Step[],
  killAfterMs?: number,
): Promise<Outcome> {
  const child = spawn(process.execPath, [VICTIM], { env, detached: true, stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  child.stdin.end(JSON.stringify(steps));
  const outcome: Outcome = { acknowledged: 0, workMs: undefined };
  let startedAt = 0;
  let timer: NodeJS.Timeout | undefined;
  for await (const word of createInterface(child.stdout)) {
    if (word === "acknowledged") outcome.acknowledged += 1;
    if (word === (steps.length === 0 ? "opening" : "open")) {
      startedAt = performance.now();
      if (killAfterMs !== undefined) timer = setTimeout(() => killGroup(child.pid), killAfterMs);
    } else if (startedAt > 0 && outcome.acknowledged === steps.length) outcome.workMs = performance.now() - startedAt;
  }
  clearTimeout(timer);
  const [status, signal] = await closed;
  if (status !== 0 && signal !== "SIGKILL") throw new Error(`The process failed by itself (${status ?? signal}).`);
  return outcome;
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader) process.kill(-leader, "SIGKILL");
  } catch (error) {
    if (systemCodeOf(error) !== "ESRCH") throw error;
  }
}
