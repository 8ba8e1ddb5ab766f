import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tinyModelFiles } from "../../../test/support/fake-model-hub.ts";
import { folderWith, openModels } from "../../../test/support/fake-model-setup.ts";

function open(folder) {
  const name = `local:${folder}`;
  return openModels({ embedder: name, reranker: name, extractor: name }, { ONRECORD_MODEL_CACHE: folderWith() });
}

const embed = (folder, text = "leave policy", role = "passage") => open(folder).embedder.embed([text], role);

it("runs a folder of safetensors in any precision, and leaves the folder as it was", async () => {
  const folder = folderWith(tinyModelFiles());
  const expected = await embed(folder);
  expect(readdirSync(folder).sort()).toEqual(Object.keys(tinyModelFiles()).sort());
  expect(await embed(folderWith(tinyModelFiles("F16")))).toEqual(expected);
  expect(await embed(folderWith(tinyModelFiles("BF16")))).toEqual(expected);
});

it("follows the model's own pooling and length", async () => {
  const plain = folderWith(tinyModelFiles());
  const firstToken = folderWith({ ...tinyModelFiles(), "1_Pooling/config.json": '{"pooling_mode_cls_token": true}' });
  const short = folderWith({ ...tinyModelFiles(), "sentence_bert_config.json": '{"max_seq_length": 4}' });
  const expected = await embed(plain);
  expect(await embed(firstToken)).not.toEqual(expected);
  expect(await embed(short, "leave policy travel travel")).toEqual(expected);
});

it("gives an E5 model its prefixes", async () => {
  const files = Object.entries(tinyModelFiles()).map(([path, bytes]) => [`e5-tiny/${path}`, bytes]);
  const e5 = open(join(folderWith(Object.fromEntries(files)), "e5-tiny")).embedder;
  const plain = open(folderWith(tinyModelFiles())).embedder;
  for (const role of ["query", "passage"] as const) {
    expect(await e5.embed(["leave"], role)).toEqual(await plain.embed([`${role}: leave`], role));
  }
});

it("says when a model is of another kind", async () => {
  const models = open(folderWith(tinyModelFiles()));
  await expect(models.reranker.score("leave", ["policy"])).rejects.toThrow("not a reranking model");
  await expect(models.extractor.extract("leave", ["policy"])).rejects.toThrow("not a question-answering model");
});

it("says what is wrong with a folder", async () => {
  const files = tinyModelFiles();
  const cutShort = folderWith({ ...files, "model.safetensors": files["model.safetensors"].subarray(0, -10) });
  await expect(embed(join(folderWith(), "absent"))).rejects.toThrow("no such folder");
  await expect(embed(folderWith())).rejects.toThrow("has no config.json");
  await expect(embed(cutShort)).rejects.toThrow("cut short");
});
