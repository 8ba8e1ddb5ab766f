import { expect, test } from "vitest";
import { runLoad } from "../bench/load/run-load.ts";
import { brainEnv, scratchFolder } from "./support/brain.ts";

test("twenty clients search, ask, read and write while another process imports, and none meets an error", async () => {
  const scratch = { folder: scratchFolder(), env: await brainEnv() };
  const report = await runLoad(scratch, { clients: 20, seconds: 1.5, teams: 2, teamsPerImport: 10 });

  expect(report.errors).toEqual([]);
  expect(report.documentsImported).toBeGreaterThan(0);
  for (const [task, times] of report.latencies) expect(times.length, task).toBeGreaterThan(0);
  expect(report.queues.map(({ name }) => name)).toEqual(["requests", "calls", "writes", "audit", "models"]);
  for (const { name, peak } of report.queues) expect(peak, name).toBeGreaterThan(0);
});
