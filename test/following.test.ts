import { execFileSync } from "node:child_process";
import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { brainEnv, newBrain, openBrainAt, writeFiles } from "./support/brain.ts";
import { startCli } from "./support/cli.ts";

const find = async (brain, query) => (await brain.call("search", { query, mode: "keyword" })).results;
const soon = (check) => vi.waitFor(check, { timeout: 25_000, interval: 100 });

test.each(["add", "serve"])("%s follows atomic saves, renames and deletions", async (command) => {
  const brain = await openBrainAt(await brainEnv());
  const path = writeFiles({ "a.md": "The otter rule." });
  const cli = startCli(brain.env, command === "add" ? ["add", path, "--watch"] : ["serve", "--port", "0"]);
  await soon(() => expect(cli.output.stdout).not.toBe(""));
  if (command === "serve") await brain.call("add_folder", { path });
  const expectAt = (paths) =>
    soon(async () => expect((await find(brain, "heron")).map((hit) => hit.path)).toEqual(paths));
  writeFiles({ "a.md.tmp": "The heron rule.", "new/other.md": "Other." }, path);
  renameSync(join(path, "a.md.tmp"), join(path, "a.md"));
  await expectAt(["a.md"]);
  renameSync(join(path, "a.md"), join(path, "new/b.md"));
  await expectAt(["new/b.md"]);
  rmSync(join(path, "new/b.md"));
  await expectAt([]);
  cli.child.kill("SIGINT");
  expect((await cli.ended).status).toBe(0);
});

test("a reply says when its file has changed or gone, but not when it was only saved again", async () => {
  const brain = await newBrain();
  const path = writeFiles({ "a.md": "The otter rule." });
  await brain.call("add_folder", { path });
  const notices = async () => (await find(brain, "otter"))[0].notices;
  writeFiles({ "a.md": "The otter rule." }, path);
  expect(await notices()).toBeUndefined();
  writeFiles({ "a.md": "The otter rule is void." }, path);
  expect(await notices()).toEqual(["changed since it was indexed"]);
  expect((await brain.call("get_document", { source: "docs", path: "a.md" })).notices).toEqual(await notices());
  rmSync(join(path, "a.md"));
  expect(await notices()).toEqual(["moved or deleted since it was indexed"]);
});

test("a git URL is kept in sync, cites its commit, and leaves no copy when removed", async () => {
  const origin = writeFiles({ "a b.md": "The otter rule." });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], { cwd: origin })
      .toString()
      .trim();
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "one");
  const url = "https://git.example.com/acme/rules.git";
  vi.stubEnv("GIT_CONFIG_COUNT", "1")
    .stubEnv("GIT_CONFIG_KEY_0", `url.${origin}.insteadOf`)
    .stubEnv("GIT_CONFIG_VALUE_0", url);
  const brain = await newBrain();
  expect(await brain.call("add_folder", { path: url })).toMatchObject({ source: "rules", added: 1 });
  writeFiles({ "a b.md": "The heron rule." }, origin);
  git("commit", "-qam", "rewritten", "--amend");
  await brain.call("source_sync", { source: "rules" });
  const permalink = `https://git.example.com/acme/rules/blob/${git("rev-parse", "HEAD")}/a%20b.md`;
  expect(await find(brain, "heron")).toMatchObject([{ url: permalink, date_origin: "git" }]);
  rmSync(origin, { recursive: true });
  await expect(brain.call("source_sync", { source: "rules" })).rejects.toThrow("Cannot fetch");
  expect(await brain.call("source_delete", { source: "rules" })).toMatchObject({ removed: 1 });
  expect(readdirSync(join(brain.env.ONRECORD_HOME, "repositories"))).toEqual([]);
  await expect(brain.call("add_folder", { path: url.replace("//", "//ada:pw@") })).rejects.toThrow("holds a login");
  vi.unstubAllEnvs();
});
