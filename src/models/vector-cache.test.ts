import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { startFakeEmbeddingsApi } from "../../test/support/fake-embeddings-api.ts";
import { folderWith, openModels } from "../../test/support/fake-model-setup.ts";

async function setUp() {
  const api = await startFakeEmbeddingsApi();
  const env = { ONRECORD_EMBEDDER_BASE_URL: api.baseUrl, ONRECORD_VECTOR_CACHE: folderWith() };
  return {
    folder: env.ONRECORD_VECTOR_CACHE,
    open: (model) => openModels({ embedder: `openai-compatible:${model}` }, env).embedder,
    sent: () => api.requests.map((request) => request.body.input),
  };
}

it("embeds a passage once for each model, and a query every time", async () => {
  const { open, sent } = await setUp();
  const [a, b] = await open("one").embed(["a", "b", "a"], "passage");
  expect(await open("one").embed(["b", "c", "a"], "passage")).toEqual([b, expect.any(Float32Array), a]);
  await open("two").embed(["a"], "passage");
  await open("one").embed(["b"], "query");
  expect(sent()).toEqual([["a", "b"], ["c"], ["a"], ["b"]]);
});

it("embeds again when a stored vector is cut short", async () => {
  const { folder, open, sent } = await setUp();
  const first = await open("one").embed(["xyz"], "passage");
  const file = readdirSync(folder, { recursive: true, withFileTypes: true }).find((entry) => entry.isFile());
  truncateSync(join(file.parentPath, file.name), 8);
  expect(await open("one").embed(["xyz"], "passage")).toEqual(first);
  expect(sent()).toHaveLength(2);
});
