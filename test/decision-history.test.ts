import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../src/store/index.ts";
import { newBrain, person, writeFiles } from "./support/brain.ts";
import { adr, listed } from "./support/records.ts";

function commit(folder, day, files) {
  writeFiles(files, folder);
  const env = { ...process.env, GIT_AUTHOR_DATE: `${day}T12:00:00Z`, GIT_COMMITTER_DATE: `${day}T12:00:00Z` };
  const git = (...args) =>
    execFileSync("git", ["-C", folder, "-c", "user.name=Ada", "-c", "user.email=ada@example.com", ...args], {
      env,
      stdio: "ignore",
    });
  git("init");
  git("add", "-A");
  git("commit", "-m", day);
}

const textsOn = async (call, as_of) =>
  (await call("search", { query: "allowance", as_of })).results.map(({ text }) => text);

test("an edit leaves the earlier text to as_of, for today's readers only, until the document is deleted", async () => {
  const brain = await newBrain();
  const page = (days) => ({ "leave.md": `---\ndate: 2020-01-01\n---\n# Leave\n\nThe allowance is ${days} days.\n` });
  const path = writeFiles({ ...page("twenty"), "other.md": "# Other\n\nUnrelated.\n" });
  await brain.call("add_folder", { path, audience: ["ada"] });
  await brain.call("add_folder", { path: writeFiles(page("twenty-six"), path) });
  expect(await textsOn(brain.call, undefined)).toEqual([expect.stringContaining("twenty-six days")]);
  expect(await textsOn(brain.as(person("ada")), "2021-01-01")).toEqual([expect.stringContaining("twenty days")]);
  expect(await textsOn(brain.as(person("eve")), "2021-01-01")).toEqual([]);
  expect(await textsOn(brain.call, "2019-01-01")).toEqual([]);
  await expect(brain.call("history_import", { source: "docs" })).rejects.toThrow(/not in a git repository/);

  rmSync(join(path, "leave.md"));
  await brain.call("add_folder", { path });
  const store = await openStore({ home: brain.env.ONRECORD_HOME, databaseUrl: brain.env.ONRECORD_DATABASE_URL });
  const left = await store.db.selectFrom("past_passages").selectAll().execute();
  await store.close();
  expect(left).toEqual([]);
});

test("git history gives each day its text and its statuses, however often it is imported", async () => {
  const brain = await newBrain();
  const path = writeFiles({});
  const leave = (days) => ({ "leave.md": `# Leave\n\nThe allowance is ${days} days.\n` });
  commit(path, "2020-01-01", { ...leave(20), ...adr(1, "Use queues", { status: "Proposed" }) });
  commit(path, "2021-01-01", { ...leave(25), ...adr(1, "Use queues") });
  commit(path, "2022-01-01", { ...leave(30), ...adr(1, "Use queues", { status: "Deprecated" }) });
  await brain.call("add_folder", { path });
  for (const _ of [1, 2])
    expect(await brain.call("history_import", { source: "docs" })).toMatchObject({ documents: 2, versions: 4 });
  for (const [as_of, days, status] of [
    ["2020-12-31", 20, "proposed"],
    ["2021-01-01", 25, "accepted"],
    ["2023-01-01", 30, "deprecated"],
  ]) {
    const { claims } = await brain.call("ask", { question: "How many days is the allowance?", as_of });
    expect(claims[0].citations[0].quote).toBe(`The allowance is ${days} days.`);
    expect((await listed(brain.call, { as_of }))["0001"]).toMatchObject({ status, in_force: status === "accepted" });
  }
});
