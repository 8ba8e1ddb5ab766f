import { open, writeFile } from "node:fs/promises";
import { messageOf } from "../../text/errors.ts";
import type { EncoderConfig } from "./encoder-config.ts";
import { EncoderLayers } from "./encoder-layers.ts";
import { OnnxGraph } from "./onnx-graph.ts";
import { openSafetensors, type ReadTensor } from "./safetensors.ts";

/**
 * Writes a quantised ONNX graph for the safetensors of a BERT or RoBERTa model. The graph takes one unpadded text,
 * and names its inputs and outputs as Hugging Face's exports do.
 */
export async function convertEncoder(safetensors: string, config: EncoderConfig, destination: string): Promise<void> {
  let model: Uint8Array;
  try {
    const file = await open(safetensors);
    try {
      model = await buildGraph(await openSafetensors(file), config);
    } finally {
      await file.close();
    }
  } catch (error) {
    throw new Error(
      `its weights could not be converted (${messageOf(error)}). Fetch them again, or choose another model.`,
    );
  }
  await writeFile(destination, model, { flush: true });
}

async function buildGraph(read: ReadTensor, config: EncoderConfig): Promise<Uint8Array> {
  const graph = new OnnxGraph();
  const layers = new EncoderLayers(graph, read, config);
  const hasHead = (head: string): boolean => config.architectures.some((name) => name.endsWith(head));
  const classifies = hasHead("ForSequenceClassification");

  let states = await layers.embeddings();
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `encoder.layer.${index}`;
    let attended = await layers.attention(states, `${layer}.attention.self`);
    if (classifies && index === config.num_hidden_layers - 1) {
      // A classifier reads only the first token, so the last layer need not finish the others.
      attended = layers.firstToken(attended);
      states = layers.firstToken(states);
    }
    states = await layers.projectAndAdd(attended, states, `${layer}.attention.output`);
    const expanded = await layers.expand(states, `${layer}.intermediate`);
    states = await layers.projectAndAdd(expanded, states, `${layer}.output`);
  }

  if (classifies) {
    const [pooler, classifier] =
      config.model_type === "bert" ? ["pooler.dense", "classifier"] : ["classifier.dense", "classifier.out_proj"];
    const pooled = graph.apply("Tanh", [await layers.exactLinear(states, pooler)]);
    graph.floatOutput("logits", await layers.exactLinear(pooled, classifier));
  } else if (hasHead("ForQuestionAnswering")) {
    const logits = await layers.exactLinear(states, "qa_outputs");
    for (const [column, name] of ["start_logits", "end_logits"].entries()) {
      graph.floatOutput(name, graph.apply("Gather", [logits, graph.integers(column)], { axis: { int: 2 } }));
    }
  } else {
    graph.floatOutput("last_hidden_state", states);
  }
  return graph.serialise();
}
