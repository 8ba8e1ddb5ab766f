// A process that does nothing but call onnxruntime, on tokens that were made beforehand.
import { readFileSync } from "node:fs";
import runtime, { type InferenceSession } from "onnxruntime-node";
import type { ModelInput } from "../../src/models/local/tokenizer.ts";

/** Texts of one length in tokens, so that none needs padding. */
export interface Batch {
  graph: string;
  inputs: ModelInput[];
}

/** A graph input's first two dimensions as protobuf: a size of 1 and the name "tokens", then with no size. */
const ONE_TEXT = Buffer.from("\x0a\x02\x08\x01\x0a\x08\x12\x06tokens", "latin1");
const ANY_NUMBER_OF_TEXTS = Buffer.from("\x0a\x02\x1a\x00\x0a\x08\x12\x06tokens", "latin1");

const sessions = new Map<string, InferenceSession>();

/** Onrecord's graphs admit one text at a time. The baseline may batch, so that limit is lifted. */
function load(graph: string): Promise<InferenceSession> {
  const bytes = readFileSync(graph);
  for (let at = bytes.indexOf(ONE_TEXT); at >= 0; at = bytes.indexOf(ONE_TEXT, at)) bytes.set(ANY_NUMBER_OF_TEXTS, at);
  return runtime.InferenceSession.create(bytes, { intraOpNumThreads: Number(process.argv[2]), logSeverityLevel: 3 });
}

async function run({ graph, inputs }: Batch): Promise<void> {
  const session = sessions.get(graph) ?? (await load(graph));
  sessions.set(graph, session);
  const ids = inputs.flatMap((input) => input.ids);
  const columns = {
    input_ids: ids,
    token_type_ids: inputs.flatMap((input) => input.types),
    attention_mask: ids.map(() => 1),
  };
  const shape = [inputs.length, ids.length / inputs.length];
  const feeds = Object.entries(columns)
    .filter(([name]) => session.inputNames.includes(name))
    .map(([name, values]) => [name, new runtime.Tensor("int64", BigInt64Array.from(values, BigInt), shape)] as const);
  await session.run(Object.fromEntries(feeds));
}

process.on("message", async (batches: Batch[]) => {
  const startedAt = performance.now();
  for (const batch of batches) await run(batch);
  process.send?.(performance.now() - startedAt);
});
