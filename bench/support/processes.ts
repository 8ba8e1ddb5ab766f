import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { CLI } from "./scratch.ts";

export interface Server {
  url: string;
  /** The warnings and errors in its log so far, and anything else that it printed there. */
  complaints: string[];
  stop(): Promise<void>;
}

export async function serve(env: NodeJS.ProcessEnv): Promise<Server> {
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0", "--no-watch"], { env });
  const exited = once(child, "exit");
  const complaints: string[] = [];
  createInterface(child.stderr).on("line", (line) => {
    if (!line.startsWith('{"level":"info"')) complaints.push(line);
  });
  const stop = async (): Promise<void> => {
    child.kill();
    await exited;
  };
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\/\/[\d.:]+/.exec(line)?.[0];
    if (url) return { url, complaints, stop };
  }
  throw new Error(`The server did not start: ${complaints.join("\n")}`);
}

/** Runs the command to its end, or interrupts it as Ctrl-C would. Rejects when it fails by itself. */
export async function runCommand(args: string[], env: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<void> {
  const child = spawn(process.execPath, [CLI, ...args], { env, stdio: ["ignore", "ignore", "pipe"] });
  const interrupt = (): void => void child.kill("SIGINT");
  signal?.addEventListener("abort", interrupt);
  let said = "";
  child.stderr.on("data", (chunk) => (said = `${said}${chunk}`.slice(-2000)));
  const [status] = await once(child, "close");
  signal?.removeEventListener("abort", interrupt);
  if (status !== 0 && !signal?.aborted) throw new Error(`onrecord ${args[0]} failed: ${said}`);
}
