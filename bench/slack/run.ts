// Syncs a fake Slack workspace on loopback, with models off, and shows memory as the sync goes on.
// After a build: npm run bench -- slack [MESSAGES]
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { serveWorkspace } from "./serve-workspace.ts";
import { Workspace } from "./workspace.ts";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const PARTS = 5;
const messages = Number(process.argv[2] ?? 100_000);
if (!(messages > 0) || messages % 100 !== 0) throw new Error("Give a number of messages that is a multiple of 100.");

const workspace = new Workspace(messages);
/** When each fifth of the messages began to be served. */
const starts: number[] = [];
const server = await serveWorkspace(workspace, () => {
  starts[Math.min(PARTS - 1, Math.floor((workspace.served / messages) * PARTS))] ??= Date.now();
});

const folder = mkdtempSync(join(tmpdir(), "onrecord-bench-"));
const log = join(folder, "usage");

/** Returns the action's output, and samples of time, resident memory, heap and CPU seconds. */
async function call(action: string, input: object): Promise<{ output: Record<string, unknown>; samples: number[][] }> {
  rmSync(log, { force: true });
  const env = {
    ...process.env,
    ONRECORD_HOME: join(folder, "brain"),
    ONRECORD_EMBEDDER: "none",
    ONRECORD_RERANKER: "none",
    ONRECORD_LLM: "none",
    SLACK_BOT_TOKEN: "token-for-the-benchmark",
    NODE_OPTIONS: `--import=${new URL("sample-memory.mjs", import.meta.url).href}`,
    USAGE_LOG: log,
  };
  const args = [CLI, "--brain", "local", "--json", "call", action, JSON.stringify(input)];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env });
  const lines = readFileSync(log, "utf8").trim().split("\n");
  return { output: JSON.parse(stdout), samples: lines.map((line) => line.split(",").map(Number)) };
}

const peak = (samples: number[][], column: number): number => Math.max(...samples.map((sample) => sample[column] ?? 0));

try {
  const config = { channels: workspace.channels, base_url: server.url };
  await call("source_create", { name: "slack", provider: "slack", config });
  const { output, samples } = await call("source_sync", { source: "slack" });
  const threads = workspace.threadsPerChannel * workspace.channels.length;
  if (output.added !== threads) throw new Error(`${output.added} of ${threads} threads were stored.`);
  console.log(`${messages} messages in ${threads} threads: ${peak(samples, 3).toFixed(1)} CPU s`);
  for (const [part, start] of starts.entries()) {
    const within = samples.filter(([at = 0]) => at >= start && at < (starts[part + 1] ?? Infinity));
    const cpu = peak(within, 3) - (within[0]?.[3] ?? 0);
    console.log(
      `  up to ${((part + 1) * messages) / PARTS}: peak ${peak(within, 1).toFixed(0)} MB resident, ${peak(within, 2).toFixed(0)} MB heap, ${cpu.toFixed(1)} CPU s`,
    );
  }

  workspace.threadCalls = 0;
  const idle = await call("source_sync", { source: "slack" });
  console.log(
    `idle sync: ${idle.output.unchanged} unchanged, ${workspace.threadCalls} threads fetched, ${peak(idle.samples, 3).toFixed(1)} CPU s, peak ${peak(idle.samples, 1).toFixed(0)} MB`,
  );
} finally {
  server.close();
  rmSync(folder, { recursive: true });
}
