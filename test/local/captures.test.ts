import { join } from "node:path";
import { expect, test } from "vitest";
import { brainEnv, newBrain, REAL_MODELS, writeFiles } from "../support/brain.ts";
import { cliJson, runCli } from "../support/cli.ts";

test("the local classifier holds remarks that no rule would, and lets their harmless twins by", async () => {
  const brain = await newBrain(REAL_MODELS);
  const judge = async (content) => (await brain.call("import_capture", { kind: "slack", content })).disposition;
  expect(await judge("Wilma won't be with us after Friday, but she hasn't been told, so keep her off the rota.")).toBe(
    "quarantined",
  );
  expect(await judge("The old mail server won't be with us after Friday, so keep it out of the pool.")).toBe("allowed");
  expect(await judge("Wilma fixed the bug that rounded the salary column in the export.")).toBe("allowed");
  expect((await brain.call("quarantine_list", {})).holds).toMatchObject([{ classifier: "local" }]);
}, 900_000);

test("the command imports, lists and reviews", async () => {
  const env = await brainEnv();
  const folder = writeFiles({
    "ops/depot.md": "# Depot\n\nIt opens in May.\n",
    "call.srt": "1\r\n00:00:01,000 --> 00:00:03,000\r\nAda: The vans are blue.\r\n",
  });
  expect((await runCli(env, ["import", folder])).stdout).toBe("stored  captures:ops/depot.md\n");
  await cliJson(env, "import", join(folder, "call.srt"), "--title", "Fleet");
  expect((await cliJson(env, "search", "vans")).results).toMatchObject([{ place: "Fleet", locator: "00:00:01" }]);
  const held = await runCli(env, ["import", "-", "--kind", "slack"], { input: "Ivo's salary is $90k." });
  expect(held.stdout).toMatch(/^quarantined .*\(compensation\)/);
  const [{ id }] = (await cliJson(env, "quarantine")).holds;
  expect(await runCli(env, ["quarantine", "release", id])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("personnel matter"),
  });
});
