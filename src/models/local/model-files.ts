import { join } from "node:path";
import { z } from "zod";
import { type EncoderConfig, encoderConfig } from "../convert/encoder-config.ts";
import { readJson } from "./read-json.ts";

const SAFETENSORS = "model.safetensors";
/** The graph in a folder of the model cache. Such a folder can be copied elsewhere and used as `local:/folder`. */
export const GRAPH = "model.onnx";
export const REQUIRED_FILES: readonly string[] = ["config.json", "tokenizer.json"];

const PUBLISHED_GRAPHS = ["onnx/model_quantized.onnx", "onnx/model.onnx", GRAPH];

/** `convertAs` is set when `path` holds safetensors, from which a graph has to be built. */
interface Weights {
  path: string;
  convertAs?: EncoderConfig;
}

/**
 * Picks the file to run a model from, given a folder that holds its config.json. Safetensors come first: mirrors often
 * carry nothing else, and this way everyone runs the same graph.
 */
export async function chooseWeights(folder: string, has: (path: string) => boolean): Promise<Weights> {
  const config = encoderConfig.safeParse(await readJson(join(folder, "config.json"), z.unknown()));
  if (config.success && has(SAFETENSORS)) return { path: SAFETENSORS, convertAs: config.data };
  const path = PUBLISHED_GRAPHS.find(has);
  if (path) return { path };
  throw new Error(
    `it has neither an ONNX graph (${PUBLISHED_GRAPHS.join(", ")}) nor the ${SAFETENSORS} of a BERT or RoBERTa model. Choose another model.`,
  );
}

export function requireFiles(has: (path: string) => boolean): void {
  const missing = REQUIRED_FILES.find((path) => !has(path));
  if (missing) throw new Error(`it has no ${missing}. Choose a model in Hugging Face's layout.`);
}
