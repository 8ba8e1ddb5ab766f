// Holds embedding, search and ask against bare onnxruntime, with the default models. It needs `npm run build`.
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { withScratch } from "../support/scratch.ts";
import { measureEmbedding } from "./embedding.ts";
import { measureKeywordLatency } from "./keyword-latency.ts";
import { timeCommand } from "./product.ts";
import { measureQuestions } from "./questions.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { questions: { type: "string", default: "30" } },
});
const [corpus, questionsFile] = positionals;
const wanted = Number(values.questions);
if (!corpus || !questionsFile || !(wanted >= 1)) {
  console.error(
    'Usage: npm run bench -- models FOLDER QUESTIONS [--questions N]\nEach line of QUESTIONS is {"question": "..."}.',
  );
  process.exit(2);
}

const all = readFileSync(questionsFile, "utf8")
  .split("\n")
  .filter((line) => line.trim())
  .map((line) => z.object({ question: z.string() }).parse(JSON.parse(line)).question);
// Spread over the file, which may be sorted by kind.
const questions = all.filter((_, index) => index % Math.ceil(all.length / wanted) === 0);

await withScratch("sqlite", async (scratch) => {
  const defaults = { ONRECORD_EMBEDDER: "", ONRECORD_RERANKER: "", ONRECORD_EXTRACTOR: "", ONRECORD_VECTOR_CACHE: "" };
  const newBrain = (): NodeJS.ProcessEnv => ({
    ...scratch.env,
    ...defaults,
    ONRECORD_HOME: mkdtempSync(join(scratch.folder, "brain-")),
  });
  const [embedded, unembedded] = [newBrain(), newBrain()];
  // Downloads the models, if need be, before any clock runs.
  await timeCommand(newBrain(), "doctor");
  await timeCommand(unembedded, "add", corpus, "--no-embed");
  console.log(`${await measureEmbedding(corpus, embedded, newBrain)}\n`);
  console.log(`${await measureQuestions(embedded, questions)}\n`);
  console.log(await measureKeywordLatency(unembedded, corpus, questions));
});
