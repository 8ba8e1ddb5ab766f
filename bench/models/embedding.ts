import { DEFAULT_MODELS, parseModelName } from "../../src/models/index.ts";
import { openStore } from "../../src/store/index.ts";
import { decodeContent, textForModels } from "../../src/text/passage-text.ts";
import { table } from "../support/table.ts";
import { ARRANGEMENTS, describe, type Step, timeBare } from "./bare-runtime.ts";
import { stepFor } from "./model-work.ts";
import { timeCommand } from "./product.ts";

/** Arrangements are tried on the texts of every so many lengths, which keeps their batches as full as in the whole. */
const TRIAL_STRIDE = 8;

/** Whatever else a shared machine does can only slow a run, so the two sides take turns and each keeps its best. */
const ROUNDS = 3;

/**
 * What embedding adds to `add`, against the fastest way that was found to run the same tokens. `brain` starts empty
 * and ends with the corpus and its vectors; `newBrain` gives other empty ones.
 */
export async function measureEmbedding(
  corpus: string,
  brain: NodeJS.ProcessEnv,
  newBrain: () => NodeJS.ProcessEnv,
): Promise<string> {
  let whole = await timeCommand(brain, "add", corpus);
  const step = await embeddedIn(brain.ONRECORD_HOME ?? "");

  const sample = { ...step, inputs: step.inputs.filter(({ ids }) => ids.length % TRIAL_STRIDE === 0) };
  const trials = [];
  for (const arrangement of ARRANGEMENTS) trials.push({ arrangement, time: await timeBare(arrangement, sample) });
  const best = trials.reduce((fastest, trial) => (trial.time < fastest.time ? trial : fastest)).arrangement;

  let [reading, bare] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    if (round > 0) whole = Math.min(whole, await timeCommand(newBrain(), "add", corpus));
    reading = Math.min(reading, await timeCommand(newBrain(), "add", corpus, "--no-embed"));
    bare = Math.min(bare, await timeBare(best, step));
  }

  const row = (name: string, { inputs }: Step, time: number): (string | number)[] => [
    name,
    inputs.length,
    (time / 1000).toFixed(1),
    Math.round((inputs.length / time) * 1000),
  ];
  const rows = [
    ...trials.map(({ arrangement, time }) => row(`Trial: ${describe(arrangement)}`, sample, time)),
    row(`Bare onnxruntime: ${describe(best)}`, step, bare),
    row("`add`, less `add --no-embed`", step, whole - reading),
    row("All of `add`", step, whole),
  ];
  const share = Math.round((100 * bare) / (whole - reading));
  return `${table(["Embedding", "Texts", "Seconds", "Texts a second"], rows)}\n\nEmbedding during \`add\` reaches ${share}% of bare onnxruntime.`;
}

async function embeddedIn(home: string): Promise<Step> {
  const name = parseModelName("embedder", DEFAULT_MODELS.embedder);
  if (name.provider !== "local") throw new Error("The default embedder is not a local one.");
  const store = await openStore({ home });
  try {
    const passages = await store.db
      .selectFrom("passages")
      .innerJoin("documents", "documents.id", "passages.document_id")
      .select(["passages.content", "documents.title"])
      .execute();
    const texts = new Set(passages.map(({ title, content }) => textForModels({ title, ...decodeContent(content) })));
    return await stepFor({ kind: "embedder", source: name.source, role: "passage", texts: [...texts] });
  } finally {
    await store.close();
  }
}
