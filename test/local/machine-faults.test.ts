import { execFile, execFileSync } from "node:child_process";
import { chmodSync, closeSync, openSync, readdirSync, readFileSync, statSync, truncateSync, writeSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Database from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { generatedDocument } from "../../bench/support/generated-text.ts";
import { LOCAL_USER } from "../../src/access/index.ts";
import { composeBrain } from "../../src/root/index.ts";
import { brainEnv, openBrainAt, scratchFolder, writeFiles } from "../support/brain.ts";
import { CLI } from "../support/cli.ts";
import { startFakeHub, TINY_MODEL } from "../support/fake-model-hub.ts";

const onPosix = test.skipIf(process.platform === "win32");

/** Runs the command line through a program that takes something away from it. */
function runUnder([program, ...prefix], env, ...args) {
  return new Promise((resolve) => {
    execFile(program, [...prefix, process.execPath, CLI, ...args], { env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Writes past this size fail as they do on a full disk, which only root could set up. */
const withRoomFor = (kilobytes) => ["bash", "-c", `ulimit -f ${kilobytes}; exec "$@"`, "-"];
/** Permissions do not bind root until it gives up the right to override them. */
const UNPRIVILEGED =
  process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : ["env"];

/** A brain that no process has open. */
async function closedBrain() {
  const env = await brainEnv();
  const brain = await composeBrain({ env });
  await brain.dispatch(LOCAL_USER, "add_folder", { path: writeFiles({ "leave.md": "Annual leave is 25 days." }) });
  await brain.close();
  return { env, file: brain.location };
}

const finds = async (brain, query) => (await brain.call("search", { query, mode: "keyword" })).results.length;
const checkOf = async (brain, name, input = {}) =>
  (await brain.call("doctor", input)).checks.find((check) => check.name === name);

onPosix("a full disk stops an import and a backup with the reason, and both go on once there is room", async () => {
  const { env } = await closedBrain();
  const path = writeFiles(
    Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`${at}.md`, generatedDocument(at)])),
  );
  expect(await runUnder(withRoomFor(700), env, "add", path, "--name", "big")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/The disk that holds .* is full.*Free some space/),
  });

  const brain = await openBrainAt(env);
  expect(await checkOf(brain, "database")).toMatchObject({ status: "ok" });
  expect(await finds(brain, "leave")).toBe(1);
  const { added, unchanged, skipped } = await brain.call("add_folder", { path, name: "big", embed: false });
  expect([added + unchanged, skipped]).toEqual([40, []]);

  const folder = scratchFolder();
  const file = join(folder, "nightly");
  expect(await runUnder(["env"], env, "backup", file)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Backed up"),
  });
  const earlier = readFileSync(file);
  expect(await runUnder(withRoomFor(100), env, "backup", file)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no backup was made. The disk that holds .* is full/),
  });
  expect([readdirSync(folder), readFileSync(file).equals(earlier)]).toEqual([["nightly"], true]);

  const target = await brainEnv();
  expect(await runUnder(withRoomFor(1000), target, "restore", file)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is full"),
  });
  expect(await runUnder(["env"], target, "restore", file)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Restored"),
  });
});

onPosix("a read-only home is named, and left as it was", async () => {
  const { env, file } = await closedBrain();
  const before = readFileSync(file);
  chmodSync(file, 0o400);
  chmodSync(env.ONRECORD_HOME, 0o500);
  const outcome = await runUnder(UNPRIVILEGED, env, "search", "leave");
  chmodSync(env.ONRECORD_HOME, 0o700);
  expect(outcome).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Cannot write to the brain at .*Make it and its folder writable/),
  });
  expect([readdirSync(env.ONRECORD_HOME), readFileSync(file).equals(before)]).toEqual([["brain.db"], true]);
});

test("a model cut short, on its way or in the cache, costs only the vectors until it is fetched again", async () => {
  const [hub, cache] = [await startFakeHub(), scratchFolder()];
  const env = await brainEnv({
    ONRECORD_EMBEDDER: `local:${TINY_MODEL}`,
    HF_ENDPOINT: hub.url,
    HF_HUB_OFFLINE: "",
    ONRECORD_MODEL_CACHE: cache,
  });
  const path = writeFiles({ "leave.md": "The leave policy." });
  const add = async () => {
    const brain = await openBrainAt(env);
    const { vectors } = await brain.call("add_folder", { path });
    expect(await finds(brain, "leave")).toBe(1);
    return vectors;
  };
  const { sendLarge } = hub.behaviour;
  hub.behaviour.sendLarge = (response, bytes) => response.end(bytes.subarray(0, 100));
  expect(await add()).toMatchObject({ status: "unavailable", reason: expect.stringContaining("only 100 of") });
  hub.behaviour.sendLarge = sendLarge;
  // A failure that took a while is remembered until a setting changes.
  env.HF_HUB_DOWNLOAD_TIMEOUT = "99";
  expect(await add()).toMatchObject({ status: "ok" });

  const graph = join(
    cache,
    readdirSync(cache, { recursive: true }).find((name) => name.endsWith(".onnx")),
  );
  truncateSync(graph, statSync(graph).size >> 1);
  const { results, lanes } = await (await openBrainAt(env)).call("search", { query: "leave" });
  expect(results).toHaveLength(1);
  expect(lanes.vector).toMatchObject({
    status: "unavailable",
    reason: expect.stringMatching(/damaged.*Delete .* to download it again/s),
  });
});

test("doctor finds an index that disagrees with its table, and rebuilds it", async () => {
  const { env, file } = await closedBrain();
  const database = new Database(file);
  const page = database.prepare("select rootpage from sqlite_schema where name = 'documents_path'").pluck().get();
  const size = database.pragma("page_size", { simple: true });
  database.close();
  const descriptor = openSync(file, "r+");
  writeSync(descriptor, "X", readFileSync(file).indexOf("leave.md", (page - 1) * size));
  closeSync(descriptor);

  const brain = await openBrainAt(env);
  expect(await checkOf(brain, "database")).toMatchObject({
    status: "failed",
    detail: expect.stringMatching(/documents_path.*doctor --rebuild/),
  });
  expect(await checkOf(brain, "database", { rebuild: true })).toMatchObject({ status: "ok" });
  expect(await brain.call("get_document", { source: "docs", path: "leave.md" })).toMatchObject({
    text: expect.stringContaining("25 days"),
  });
});

test("a git source syncs again after its git was killed, and cleans only its own checkout", async () => {
  const brain = await openBrainAt(await brainEnv());
  const cwd = writeFiles({ "a.md": "Apricots." });
  const commit = () => {
    const identity = ["-c", "user.name=T", "-c", "user.email=t@example.com"];
    for (const args of [
      ["init", "-q"],
      ["add", "."],
      [...identity, "commit", "-qm", "Add"],
    ])
      execFileSync("git", args, { cwd });
  };
  commit();
  await brain.call("add_folder", { path: pathToFileURL(cwd).href, name: "repo" });
  const checkouts = join(brain.env.ONRECORD_HOME, "repositories");
  const leftovers = { ".git/index.lock": "", ".git/refs/onrecord/head.lock": "", "since-deleted.md": "Cherries." };
  writeFiles(leftovers, join(checkouts, readdirSync(checkouts)[0]));
  writeFiles({ "b.md": "Bananas." }, cwd);
  commit();
  const ownWork = writeFiles({ "draft.md": "Not committed yet." });
  vi.stubEnv("GIT_WORK_TREE", ownWork);
  vi.stubEnv("GIT_INDEX_FILE", join(ownWork, "index"));

  expect(await brain.call("source_sync", { source: "repo" })).toMatchObject({ added: 1, unchanged: 1 });
  expect([await finds(brain, "bananas"), await finds(brain, "cherries")]).toEqual([1, 0]);
  expect(readdirSync(ownWork)).toEqual(["draft.md"]);
});
