import { createHash } from "node:crypto";
import type { ServerResponse } from "node:http";
import { startHttpServer } from "./fake-http-server.ts";

export const TINY_MODEL = "acme/tiny";

const WIDTH = 16;
const MARKERS = ["[UNK]", "[CLS]", "[SEP]"];
const VOCABULARY = [...MARKERS, "query", "passage", ":", "leave", "travel", "policy"];
/** Each weight is one of these, written the same in every precision: [float32, float16, bfloat16]. */
const WEIGHTS = [
  [0.5, 0x3800, 0x3f00],
  [-0.25, 0xb400, 0xbe80],
  [0.1875, 0x3200, 0x3e40],
  [-0.375, 0xb600, 0xbec0],
  [0, 0, 0],
];

function tinySafetensors(dtype: "F32" | "F16" | "BF16") {
  const shapes = {
    "embeddings.word_embeddings.weight": [VOCABULARY.length, WIDTH],
    "embeddings.position_embeddings.weight": [32, WIDTH],
    "embeddings.token_type_embeddings.weight": [2, WIDTH],
  };
  const layer = (names: string[]) => names.map((name) => `encoder.layer.0.${name}`);
  const attention = ["self.query", "self.key", "self.value", "output.dense"].map((name) => `attention.${name}`);
  for (const name of layer([...attention, "intermediate.dense", "output.dense"])) {
    Object.assign(shapes, { [`${name}.weight`]: [WIDTH, WIDTH], [`${name}.bias`]: [WIDTH] });
  }
  for (const name of ["embeddings", ...layer(["attention.output", "output"])]) {
    Object.assign(shapes, { [`${name}.LayerNorm.weight`]: [WIDTH], [`${name}.LayerNorm.bias`]: [WIDTH] });
  }

  const header = {};
  let data = Buffer.alloc(0);
  for (const [name, shape] of Object.entries(shapes)) {
    const outputLength = shape.reduce((product, size) => product * size);
    const choices = createHash("shake128", { outputLength }).update(name).digest();
    const values = [...choices].map((byte) => WEIGHTS[byte % WEIGHTS.length][["F32", "F16", "BF16"].indexOf(dtype)]);
    const bytes = Buffer.from((dtype === "F32" ? Float32Array.from(values) : Uint16Array.from(values)).buffer);
    header[name] = { dtype, shape, data_offsets: [data.length, data.length + bytes.length] };
    data = Buffer.concat([data, bytes]);
  }
  const headerBytes = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(headerBytes.length)).buffer), headerBytes, data]);
}

/** The files of a working one-layer BERT with arbitrary weights, a few kilobytes in all. */
export function tinyModelFiles(dtype: "F32" | "F16" | "BF16" = "F32"): Record<string, Buffer> {
  const config = { model_type: "bert", hidden_act: "gelu", num_hidden_layers: 1, num_attention_heads: 2 };
  const tokenizer = {
    added_tokens: MARKERS.map((content, id) => ({ id, content, special: true })),
    normalizer: null,
    decoder: null,
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", 1], sep: ["[SEP]", 2] },
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      vocab: Object.fromEntries(VOCABULARY.map((token, id) => [token, id])),
    },
  };
  return {
    "config.json": Buffer.from(JSON.stringify({ ...config, max_position_embeddings: 32 })),
    "tokenizer.json": Buffer.from(JSON.stringify(tokenizer)),
    "model.safetensors": tinySafetensors(dtype),
  };
}

const isLarge = (path: string) => /\.(safetensors|onnx)$/.test(path);

function describeFile([path, bytes]: [string, Buffer]) {
  const oid = createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  const file = { type: "file", path, size: bytes.length, oid };
  if (!isLarge(path)) return file;
  return { ...file, oid: "0".repeat(40), lfs: { oid: createHash("sha256").update(bytes).digest("hex") } };
}

/** Serves one model as Hugging Face does: large files are redirected to another host, where `sendLarge` sends them. */
export async function startFakeHub(files = tinyModelFiles()) {
  const requests: { host: "hub" | "storage"; path: string; authorization?: string }[] = [];
  const behaviour = {
    hasTrees: true,
    sendLarge: (response: ServerResponse, bytes: Buffer): unknown => response.end(bytes),
  };
  const storage = await startHttpServer(({ url, headers }, response) => {
    requests.push({ host: "storage", path: url, authorization: headers.authorization });
    behaviour.sendLarge(response, files[url.slice(1)]);
  });
  const hub = await startHttpServer(({ url, headers }, response) => {
    requests.push({ host: "hub", path: url, authorization: headers.authorization });
    const path = url.replace(`/${TINY_MODEL}/resolve/main/`, "");
    if (url === `/api/models/${TINY_MODEL}/revision/main`) {
      response.end(JSON.stringify({ siblings: Object.keys(files).map((rfilename) => ({ rfilename })) }));
    } else if (behaviour.hasTrees && url === `/api/models/${TINY_MODEL}/tree/main?recursive=true`) {
      response.end(JSON.stringify(Object.entries(files).map(describeFile)));
    } else if (!files[path]) response.writeHead(404).end();
    else if (isLarge(path)) response.writeHead(302, { location: `${storage.url}/${path}` }).end();
    else response.end(files[path]);
  });
  return { url: hub.url, stop: hub.stop, requests, behaviour };
}
