import runtime, { type InferenceSession, type Tensor } from "onnxruntime-node";
import { messageOf } from "../../text/errors.ts";
import type { InstalledModel } from "./install-model.ts";
import { type ModelTraits, readModelTraits } from "./model-traits.ts";
import { loadTokenizer, type ModelInput, type Tokenizer } from "./tokenizer.ts";

const LOG_ERRORS_ONLY = 3;

export interface Encoder {
  readonly traits: ModelTraits;
  readonly tokenizer: Tokenizer;
  /**
   * Runs one text and returns the model's outputs by name. Texts are never batched: activations are quantised over
   * the whole input, so a batch would make each result depend on its neighbours.
   */
  run(input: ModelInput): Promise<Map<string, Float32Array>>;
}

export async function loadEncoder(model: InstalledModel, threads: number): Promise<Encoder> {
  try {
    const traits = await readModelTraits(model.folder, model.name);
    const tokenizer = await loadTokenizer(model.folder);
    const options = { intraOpNumThreads: threads, logSeverityLevel: LOG_ERRORS_ONLY };
    const session = await runtime.InferenceSession.create(model.graph, options);
    return { traits, tokenizer, run: (input) => run(session, input) };
  } catch (error) {
    const reason = messageOf(error)
      .replace(/\s+/g, " ")
      .replace(/[. ]+$/, "");
    throw new Error(`its files are damaged or unsupported (${reason}). ${model.remedy}`);
  }
}

async function run(session: InferenceSession, { ids, types }: ModelInput): Promise<Map<string, Float32Array>> {
  const inputs = { input_ids: ids, token_type_ids: types, attention_mask: ids.map(() => 1) };
  const feeds: Record<string, Tensor> = {};
  for (const [name, values] of Object.entries(inputs)) {
    if (!session.inputNames.includes(name)) continue;
    feeds[name] = new runtime.Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);
  }
  const outputs = new Map<string, Float32Array>();
  for (const [name, { data }] of Object.entries(await session.run(feeds))) {
    if (data instanceof Float32Array) outputs.set(name, data);
  }
  return outputs;
}
