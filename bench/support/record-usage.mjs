// Preloaded into a command and its child processes: each appends its CPU seconds and peak megabytes as it ends.
import { appendFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

// A process's figures include its threads'.
if (isMainThread) {
  process.on("exit", () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    appendFileSync(process.env.USAGE_LOG, `${(userCPUTime + systemCPUTime) / 1e6} ${Math.round(maxRSS / 1024)}\n`);
  });
}
