import { expect, it, vi } from "vitest";
import { startFakeEmbeddingsApi } from "../../test/support/fake-embeddings-api.ts";
import { startFakeProxy } from "../../test/support/fake-http-server.ts";
import { openModels } from "../../test/support/fake-model-setup.ts";

const KEY = "test-key-0123456789";
const reply = (status, body, headers?) => (response) => response.writeHead(status, headers).end(body);
const vectors = (...data) => reply(200, JSON.stringify({ data }));

async function setUp(script = [], env = {}) {
  const api = await startFakeEmbeddingsApi(script);
  const settings = { ONRECORD_LLM_BASE_URL: `${api.baseUrl}/`, ONRECORD_LLM_API_KEY: KEY, ...env };
  return { api, embedder: openModels({ embedder: "openai-compatible:nomic:v1.5" }, settings).embedder };
}

it("posts the model, the texts and the key, a batch at a time", async () => {
  const { api, embedder } = await setUp();
  const texts = Array.from({ length: 40 }, (_, index) => `text ${index}`);
  expect(await embedder.embed(texts, "passage")).toHaveLength(40);
  expect(api.requests).toMatchObject(
    [texts.slice(0, 32), texts.slice(32)].map((input) => ({
      path: "/v1/embeddings",
      headers: { authorization: `Bearer ${KEY}` },
      body: { model: "nomic:v1.5", input },
    })),
  );
});

it("prefers the embedder's own address and key", async () => {
  const own = await startFakeEmbeddingsApi();
  const { api, embedder } = await setUp([], {
    ONRECORD_EMBEDDER_BASE_URL: own.baseUrl,
    ONRECORD_EMBEDDER_API_KEY: "own",
  });
  await embedder.embed(["text"], "query");
  expect(api.requests).toEqual([]);
  expect(own.requests[0].headers.authorization).toBe("Bearer own");
});

it("names the setting when there is no address", async () => {
  const { embedder } = await setUp([], { ONRECORD_LLM_BASE_URL: "" });
  await expect(embedder.embed(["text"], "query")).rejects.toThrow("Set ONRECORD_EMBEDDER_BASE_URL");
});

it("retries after a dropped connection, and waits as long as Retry-After asks", async () => {
  const { api, embedder } = await setUp([(response) => response.destroy(), reply(429, "", { "retry-after": "1" })]);
  expect(await embedder.embed(["text"], "query")).toHaveLength(1);
  expect(api.requests[2].at - api.requests[1].at).toBeGreaterThanOrEqual(990);
});

it.each([
  ["a lasting outage", Array(9).fill(reply(503, "down", { "retry-after": "0" })), 4, "503 (down)"],
  ["a very long Retry-After", [reply(429, "", { "retry-after": "3600" })], 1, "429"],
  ["a refused key", [reply(401, `bad key ${KEY.slice(0, 12)}***`)], 1, "the key was refused"],
  ["an error that quotes the key", [reply(400, `no such model for ${KEY}`)], 1, "no such model"],
  ["a web page", [reply(200, "<html>")], 1, "not a list of embeddings"],
  ["too few vectors", [vectors()], 1, "one embedding for each text"],
  ["a wrong index", [vectors({ index: 1, embedding: [1] })], 1, "one embedding for each text"],
  ["a zero vector", [vectors({ index: 0, embedding: [0, 0] })], 1, "zero"],
])("gives up on %s, without showing the key", async (_name, script, attempts, cause) => {
  const { api, embedder } = await setUp(script);
  const error = await embedder.embed(["text"], "query").catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "unavailable", message: expect.stringContaining(cause) });
  expect(error.message).not.toContain(KEY.slice(0, 12));
  expect(api.requests).toHaveLength(attempts);
});

it("times out on a silent server", async () => {
  const { embedder } = await setUp([() => {}], { ONRECORD_EMBEDDER_TIMEOUT: "0.2" });
  await expect(embedder.embed(["text"], "query")).rejects.toThrow("did not answer within 0.2 seconds");
});

it("stops a request in flight when aborted", async () => {
  const controller = new AbortController();
  const { embedder } = await setUp([() => controller.abort(new Error("no longer wanted"))]);
  await expect(embedder.embed(["text"], "query", controller.signal)).rejects.toThrow(/^no longer wanted$/);
});

it("goes through a proxy without printing a warning", async () => {
  const warn = vi.spyOn(process, "emitWarning");
  const proxy = await startFakeProxy();
  const { api, embedder } = await setUp([], { HTTP_PROXY: proxy.url });
  await embedder.embed(["text"], "query");
  expect(proxy.tunnels).toEqual([new URL(api.baseUrl).host]);
  expect(warn).not.toHaveBeenCalled();
  warn.mockRestore();
});
