import { spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { startFakeHub, TINY_MODEL, tinyModelFiles } from "../../test/support/fake-model-hub.ts";
import { folderWith, openModels } from "../../test/support/fake-model-setup.ts";

const copies = (count) => Array(count).fill("leave policy");

function setUp(threads = 1, env = {}) {
  const children = [];
  const record = (message) => children.push(message.process);
  subscribe("child_process", record);
  onTestFinished(() => void unsubscribe("child_process", record));
  const models = openModels(
    { embedder: `local:${folderWith(tinyModelFiles())}` },
    { ONRECORD_MODEL_CACHE: folderWith(), ONRECORD_MODEL_THREADS: String(threads), ...env },
  );
  return { children, models, embedder: models.embedder };
}

/** Starts a program, in a process group of its own, that embeds one text and never closes its models. */
function startProgram(hub) {
  const program = `
    import { createModels } from ${JSON.stringify(new URL("index.ts", import.meta.url).href)};
    process.on("SIGINT", () => console.log("interrupted"));
    const choice = { embedder: "local:${TINY_MODEL}", reranker: "none", extractor: "none" };
    const { embedder } = createModels(choice, { env: { HF_ENDPOINT: process.argv[1], ONRECORD_MODEL_CACHE: process.argv[2] } });
    console.log((await embedder.embed(["leave"], "query")).length, "vector");`;
  const options = ["--import", "tsx", "--input-type=module", "--eval", program, hub.url, folderWith()];
  const parent = spawn(process.execPath, options, { detached: true, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void parent.kill("SIGKILL"));
  const download = new Promise((resolve) => {
    hub.behaviour.sendLarge = (response, bytes) => resolve({ response, bytes });
  });
  return { parent, download };
}

it("serves a query ahead of bulk work that came first", async () => {
  const { embedder } = setUp();
  const finished = [];
  await Promise.all([
    embedder.embed(copies(5000), "passage").then(() => finished.push("bulk")),
    embedder.embed(copies(6000), "query").then(() => finished.push("query")),
  ]);
  expect(finished).toEqual(["query", "bulk"]);
});

it("gives bulk work a share, however long the queries go on", async () => {
  const { embedder } = setUp();
  const finished = [];
  await Promise.all([
    embedder.embed(copies(2000), "query").then(() => finished.push("query")),
    embedder.embed(copies(2000), "query").then(() => finished.push("query")),
    embedder.embed(copies(20), "passage").then(() => finished.push("bulk")),
  ]);
  expect(finished).toEqual(["bulk", "query", "query"]);
});

it("stops working on an aborted call", async () => {
  const { children, embedder } = setUp();
  await embedder.embed(copies(1), "query");
  const replies = [];
  children[0].on("message", (reply) => replies.push(reply.type));

  const controller = new AbortController();
  const aborted = embedder.embed(copies(50_000), "query", controller.signal);
  controller.abort(new Error("no longer wanted"));
  await expect(aborted).rejects.toThrow("no longer wanted");
  await embedder.embed(copies(1), "passage");
  await vi.waitFor(() => expect(replies.sort()).toEqual(["done", "failed"]), { timeout: 30_000 });
});

it("starts on first use, and again after a crash", async () => {
  const { children, embedder } = setUp();
  expect(children).toEqual([]);
  const before = await embedder.embed(copies(1), "query");
  const interrupted = embedder.embed(copies(50_000), "passage");
  children[0].kill("SIGKILL");
  await expect(interrupted).rejects.toMatchObject({ code: "unavailable", message: expect.stringContaining("SIGKILL") });
  expect(await embedder.embed(copies(1), "query")).toEqual(before);
  expect(children).toHaveLength(2);
});

it.skipIf(availableParallelism() < 2)("shares steady work with a second process, and can lose it", async () => {
  const { children, embedder } = setUp(2);
  const texts = Array.from({ length: 40 }, (_, index) => `${"leave ".repeat(index + 1)}policy`);
  const alone = await embedder.embed(texts, "passage");
  expect(children).toHaveLength(1);

  while (children.length < 2) await embedder.embed(texts, "passage");
  const [, helper] = children;
  let helped = 0;
  helper.on("message", ({ outputs }) => {
    helped = outputs.length;
  });
  while (helped <= 1) expect(await embedder.embed(texts, "passage")).toEqual(alone);
  expect(helped).toBeLessThan(texts.length);

  helper.kill("SIGKILL");
  expect(await embedder.embed(texts, "passage")).toEqual(alone);
});

it("keeps to one process when told to, however steady the work", async () => {
  const { children, embedder } = setUp(2, { ONRECORD_MODEL_PROCESSES: "1" });
  for (let round = 0; round < 3; round++) await embedder.embed(Array(20).fill("leave ".repeat(300)), "passage");
  expect(children).toHaveLength(1);
});

it("is gone after close, and stays gone", async () => {
  const { children, models, embedder } = setUp();
  await embedder.embed(copies(1), "query");
  await models.close();
  await expect(embedder.embed(copies(1), "query")).rejects.toMatchObject({ code: "unavailable" });
  expect(children.map((child) => child.exitCode)).toEqual([0]);
});

it.skipIf(process.platform === "win32")("outlives Ctrl-C, prints nothing and lets an idle parent end", async () => {
  const { parent, download } = startProgram(await startFakeHub());
  const ended = Promise.all([text(parent.stdout), once(parent, "exit")]);
  const { response, bytes } = await download;
  process.kill(-parent.pid, "SIGINT");
  response.end(bytes);
  expect(await ended).toEqual(["interrupted\n1 vector\n", [0, null]]);
});

it("hangs up when its parent is killed", async () => {
  const { parent, download } = startProgram(await startFakeHub());
  const { response } = await download;
  parent.kill("SIGKILL");
  // Well before the download would give up by itself.
  await vi.waitFor(() => expect(response.destroyed).toBe(true), { timeout: 20_000 });
});
