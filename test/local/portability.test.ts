import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import fs from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { brainEnv, newBrain, scratchFolder, writeFiles } from "../support/brain.ts";
import { cliJson } from "../support/cli.ts";
import { repositoryOf } from "../support/memory.ts";

test("a file URL is the folder that it encodes, so a restricted repository cannot be added again by its path", async () => {
  const brain = await newBrain();
  const path = writeFiles({ "a.md": "Herons wade." }, join(scratchFolder(), "board café"));
  for (const args of [["init"], ["add", "."], ["commit", "--message=Add"]])
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], { cwd: path, stdio: "pipe" });

  const added = await brain.call("add_folder", { path: pathToFileURL(path).href, audience: ["group:board"] });
  await expect(brain.call("add_folder", { path })).rejects.toThrow("overlaps");
  expect(added).toMatchObject({ source: "board café", added: 1 });
});

test("add understands a ~ that the shell has not expanded", async () => {
  const home = dirname(writeFiles({ "a.md": "Herons wade." }));
  const env = await brainEnv({ HOME: home, USERPROFILE: home });
  expect(await cliJson(env, "add", "~/docs")).toMatchObject({ source: "docs", added: 1 });
});

test("memory reaches its file although another program holds that open for a moment", async () => {
  const brain = await newBrain();
  // What Windows answers. No other system refuses such a rename.
  const refusal = Object.assign(new Error("operation not permitted, rename"), { code: "EPERM" });
  const rename = vi.spyOn(fs, "rename").mockRejectedValueOnce(refusal).mockRejectedValueOnce(refusal);
  await brain.call("memory_save", { key: "herons", body: "Herons wade." });
  expect(readFileSync(join(repositoryOf(brain), "herons.md"), "utf8")).toContain("Herons wade.");
  expect(rename.mock.calls.length).toBeGreaterThan(2);
});
