import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { startFakeProxy } from "../../../test/support/fake-http-server.ts";
import { startFakeHub, TINY_MODEL, tinyModelFiles } from "../../../test/support/fake-model-hub.ts";
import { folderWith, openModels } from "../../../test/support/fake-model-setup.ts";

const unavailable = (text) => ({ code: "unavailable", message: expect.stringContaining(text) });
const embed = (models) => models.embedder.embed(["leave policy"], "query");

async function setUp(files?) {
  const hub = await startFakeHub(files);
  const cache = folderWith();
  const progress = [];
  const open = (env = {}, model = TINY_MODEL) =>
    openModels({ embedder: `local:${model}` }, { HF_ENDPOINT: hub.url, ONRECORD_MODEL_CACHE: cache, ...env }, (step) =>
      progress.push(step),
    );
  const cached = () => readdirSync(cache, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return {
    hub,
    progress,
    open,
    cached,
    cachedNames: () =>
      cached()
        .map((file) => file.name)
        .sort(),
  };
}

it("downloads on first use with progress, keeps only the converted graph, and then needs no network", async () => {
  const { hub, progress, open, cachedNames } = await setUp();
  const first = await embed(open({ HF_TOKEN: "hub-token" }));

  const files = tinyModelFiles();
  const totalBytes = files["tokenizer.json"].length + files["model.safetensors"].length;
  expect(progress[0]).toEqual({ model: TINY_MODEL, receivedBytes: 0, totalBytes });
  expect(progress.at(-1)).toEqual({ model: TINY_MODEL, receivedBytes: totalBytes, totalBytes });
  expect(cachedNames()).toEqual(["config.json", "model.onnx", "tokenizer.json"]);
  const credentials = new Set(hub.requests.map(({ host, authorization }) => `${host}: ${authorization}`));
  expect(credentials).toEqual(new Set(["hub: Bearer hub-token", "storage: undefined"]));

  hub.requests.length = 0;
  expect(await embed(open())).toEqual(first);
  expect(hub.requests).toEqual([]);
});

it("works with a mirror that lists only names, and still refuses a short download", async () => {
  const { hub, progress, open } = await setUp();
  const { sendLarge } = hub.behaviour;
  hub.behaviour.hasTrees = false;
  hub.behaviour.sendLarge = (response, bytes) =>
    response.writeHead(200, { "content-length": bytes.length, connection: "close" }).end(bytes.subarray(0, 100));
  await expect(embed(open({ HF_TOKEN: "other-settings" }))).rejects.toMatchObject(unavailable("could not download"));

  hub.behaviour.sendLarge = sendLarge;
  expect(await embed(open())).toHaveLength(1);
  expect(progress[0].totalBytes).toBeUndefined();
  expect(progress.at(-1).totalBytes).toBe(progress.at(-1).receivedBytes);
});

it("lets two processes download at once", async () => {
  const { hub, open, cachedNames } = await setUp();
  const waiting = [];
  hub.behaviour.sendLarge = (response, bytes) => {
    if (waiting.push(response) === 2) for (const each of waiting) each.end(bytes);
  };
  const [first, second] = await Promise.all([embed(open()), embed(open())]);
  expect(first).toEqual(second);
  expect(cachedNames()).toEqual(["config.json", "model.onnx", "tokenizer.json"]);
});

it("uses a proxy, except for the hosts in NO_PROXY", async () => {
  const proxy = await startFakeProxy();
  await embed((await setUp()).open({ HTTP_PROXY: proxy.url, NO_PROXY: "127.0.0.1" }));
  expect(proxy.tunnels).toEqual([]);

  const { hub, open } = await setUp();
  await embed(open({ HTTP_PROXY: new URL(proxy.url).host }));
  expect(proxy.tunnels).toContain(new URL(hub.url).host);
});

it("asks HTTPS_PROXY for a tunnel to an https hub", async () => {
  const proxy = await startFakeProxy();
  const { hub, open } = await setUp();
  // The fake hub speaks no TLS, so the handshake inside the tunnel fails.
  const models = open({ HTTPS_PROXY: proxy.url, HF_ENDPOINT: hub.url.replace("http:", "https:") });
  await expect(embed(models)).rejects.toMatchObject(unavailable("could not list its files"));
  expect(proxy.tunnels).toEqual([new URL(hub.url).host]);
});

it.each([
  ["cut short", (response, bytes) => response.end(bytes.subarray(0, 100)), "only 100 of"],
  ["altered", (response, bytes) => response.end(Buffer.from(bytes).fill(1, bytes.length - 4)), "checksum"],
  ["dropped", (response) => response.write("start", () => response.destroy()), "could not download"],
])("never uses a download that was %s", async (_name, sendLarge, cause) => {
  const { hub, open, cachedNames } = await setUp();
  hub.behaviour.sendLarge = sendLarge;
  await expect(embed(open())).rejects.toMatchObject(unavailable(cause));
  expect(cachedNames().filter((name) => !name.includes(".failed-"))).toEqual([]);
});

it("times out a stall, and spares later processes the wait until a setting changes", async () => {
  const { hub, open } = await setUp();
  const { sendLarge } = hub.behaviour;
  hub.behaviour.sendLarge = (response) => response.write("start");
  const env = { HF_HUB_DOWNLOAD_TIMEOUT: "2.1" };
  await expect(embed(open(env))).rejects.toMatchObject(unavailable("nothing arrived for 2.1 seconds"));

  hub.behaviour.sendLarge = sendLarge;
  await expect(embed(open(env))).rejects.toMatchObject(unavailable("tried again after 3 minutes"));
  expect(await embed(open({ HF_HUB_DOWNLOAD_TIMEOUT: "1500000000" }))).toHaveLength(1);
});

it("leaves nothing behind when closed in mid-download", async () => {
  const { hub, open, cachedNames } = await setUp();
  hub.behaviour.sendLarge = (response) => response.write("start");
  const models = open();
  const outcome = embed(models).catch((error) => error);
  await vi.waitFor(() => expect(cachedNames()).toContain("model.safetensors"), { timeout: 60_000 });
  await models.close();
  expect(await outcome).toMatchObject(unavailable("shut down"));
  expect(cachedNames()).toEqual([]);
});

it("asks once for a model that does not exist", async () => {
  const { hub, open } = await setUp();
  const models = open({}, "acme/missing");
  await expect(embed(models)).rejects.toMatchObject(unavailable("404). Check the model's name"));
  hub.requests.length = 0;
  await expect(embed(models)).rejects.toMatchObject(unavailable("404). Check the model's name"));
  expect(hub.requests).toEqual([]);
});

it("says so when the hub is unreachable or HF_HUB_OFFLINE is set", async () => {
  const { hub, open } = await setUp();
  await expect(embed(open({ HF_HUB_OFFLINE: "1" }))).rejects.toMatchObject(unavailable("HF_HUB_OFFLINE is set"));
  expect(hub.requests).toEqual([]);
  await hub.stop();
  await expect(embed(open())).rejects.toMatchObject(unavailable("ECONNREFUSED"));
});

it("fetches no weights that it could not run", async () => {
  const { hub, open } = await setUp({ ...tinyModelFiles(), "config.json": Buffer.from('{"model_type": "mpnet"}') });
  await expect(embed(open())).rejects.toMatchObject(unavailable("neither an ONNX graph"));
  expect(hub.requests.filter(({ host }) => host === "storage")).toEqual([]);
});

it("names the setting when the cache cannot be written", async () => {
  const models = (await setUp()).open({ ONRECORD_MODEL_CACHE: join(folderWith({ file: "" }), "file") });
  await expect(embed(models)).rejects.toMatchObject(unavailable("point ONRECORD_MODEL_CACHE at a writable folder"));
});

it("names the folder to delete when a cached model is damaged", async () => {
  const { open, cached } = await setUp();
  await embed(open());
  const graph = cached().find((file) => file.name === "model.onnx");
  truncateSync(join(graph.parentPath, graph.name), 1000);
  await expect(embed(open())).rejects.toMatchObject(unavailable(`Delete ${graph.parentPath} to download it again`));
});
