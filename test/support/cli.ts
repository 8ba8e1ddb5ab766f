import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

/** The built command, as users run it. ONRECORD_BIN points the tests at another build. */
export const CLI = process.env.ONRECORD_BIN ?? fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Starts the command. `output` grows as it runs, and `ended` settles with all of it. */
export function startCli(env, args, { script = CLI, ...options } = {}) {
  const child = spawn(process.execPath, [script, ...args], { env, ...options });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const ended = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  return { child, output, ended };
}

export function runCli(env, args, { input = "", ...options } = {}) {
  const { child, ended } = startCli(env, args, options);
  child.stdin.on("error", () => {}).end(input);
  return ended;
}

/** Runs a command that must succeed, and returns its JSON. */
export async function cliJson(env, ...args) {
  const { status, stdout, stderr } = await runCli(env, [...args, "--json"]);
  if (status !== 0) throw new Error(`onrecord ${args.join(" ")} exited ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
