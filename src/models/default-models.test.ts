import { afterAll, describe, expect, it } from "vitest";
import { createModels, DEFAULT_MODELS } from "./index.ts";

const env = { ...process.env, ONRECORD_VECTOR_CACHE: "" };
const models = createModels(DEFAULT_MODELS, { env });
afterAll(() => models.close());

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const QUESTION = "How many people live in Berlin?";
const ANSWERING = "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.";
const SILENT = "Berlin is well known for its museums.";
const FILLER = " The weather was mild.".repeat(500);

describe("the default embedder", () => {
  it("matches meaning where no word is shared", async () => {
    const [query] = await models.embedder.embed(["time off after having a baby"], "query");
    const [near, far] = await models.embedder.embed(["Parental leave policy", "Laptop encryption policy"], "passage");
    expect(dot(query, near)).toBeGreaterThan(dot(query, far) + 0.05);
  });

  it("reads a marker's name in a document as ordinary text", async () => {
    const [marker, spaced] = await models.embedder.embed(["a [SEP] b", "a [ sep ] b"], "passage");
    expect(marker).toEqual(spaced);
  });
});

describe("the default reranker", () => {
  it("gives the scores on the publisher's model card, within quantisation error", async () => {
    const [answering, silent] = await models.reranker.score(QUESTION, [ANSWERING, SILENT]);
    expect(answering).toBeCloseTo(8.607, 0);
    expect(silent).toBeCloseTo(-4.32, 0);
  });

  it("keeps the start of both an overlong query and an overlong text", async () => {
    const texts = [ANSWERING + FILLER, `Lock your screen.${FILLER}`];
    const [answering, unrelated] = await models.reranker.score(QUESTION + " ?".repeat(1000), texts);
    expect(answering).toBeGreaterThan(unrelated + 3);
  });
});

describe("the default extractor", () => {
  it("believes an answer, and not a text that is only on the topic", async () => {
    const [answering, silent, empty] = await models.extractor.extract(QUESTION, [ANSWERING, SILENT, ""]);
    expect(ANSWERING.slice(answering.start, answering.end)).toBe("3,520,031");
    expect(answering.margin).toBeGreaterThan(0);
    expect(silent.margin).toBeLessThan(0);
    expect(empty).toMatchObject({ start: 0, end: 0 });
    expect(empty.margin).toBeLessThan(0);
  });

  it("gives offsets into the text as written, however it is spaced and however long", async () => {
    const text = `🌴 Café  notes </s>\r\n\r\n\tThe Zürich office is run by   Zoë Müller, who joined in May.${FILLER}`;
    const [span] = await models.extractor.extract("Who runs the Zürich office?", [text]);
    expect(text.slice(span.start, span.end)).toBe("Zoë Müller");
  });
});
