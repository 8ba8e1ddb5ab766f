import { describe, expect, it } from "vitest";
import { startFakeEmbeddingsApi } from "../../test/support/fake-embeddings-api.ts";
import { folderWith, openModels } from "../../test/support/fake-model-setup.ts";
import { DEFAULT_MODELS } from "./index.ts";

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

describe.each([
  ["hash", "hash:64", async () => ({})],
  ["cached", "hash:64", async () => ({ ONRECORD_VECTOR_CACHE: folderWith() })],
  ["local", DEFAULT_MODELS.embedder, async () => ({ ...process.env, ONRECORD_VECTOR_CACHE: "" })],
  [
    "remote",
    "openai-compatible:letters",
    async () => ({ ONRECORD_EMBEDDER_BASE_URL: (await startFakeEmbeddingsApi()).baseUrl }),
  ],
])("the %s embedder", (_name, id, environment) => {
  const open = async () => openModels({ embedder: id }, await environment()).embedder;

  it("gives one unit vector for any text, in order and whatever its neighbours", async () => {
    const embedder = await open();
    const texts = ["annual leave", "", " \n", "年次休暇 🌴", "[SEP] \0 \ud800", "long ".repeat(50_000), "annual leave"];
    const vectors = await embedder.embed(texts, "passage");

    expect(embedder.id).toBe(id);
    expect(vectors).toHaveLength(texts.length);
    for (const [index, vector] of vectors.entries()) {
      expect(vector).toBeInstanceOf(Float32Array);
      expect(vector).toHaveLength(vectors[0].length);
      expect(dot(vector, vector)).toBeCloseTo(1, 5);
      expect(await embedder.embed([texts[index]], "passage")).toEqual([vector]);
    }
    expect(await embedder.embed([], "query")).toEqual([]);
  });

  it("puts a query nearest to the passage on its subject", async () => {
    const embedder = await open();
    const [query] = await embedder.embed(["parental leave"], "query");
    const [near, far] = await embedder.embed(["Paid parental leave lasts a year", "Lock your office door"], "passage");
    expect(dot(query, near)).toBeGreaterThan(dot(query, far) + 0.2);
  });

  it("rejects with the reason of an aborted signal", async () => {
    const reason = new Error("no longer wanted");
    await expect((await open()).embed(["text"], "passage", AbortSignal.abort(reason))).rejects.toBe(reason);
  });
});
