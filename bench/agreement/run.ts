// How often the index's top ten are those of an exhaustive search, with the default embedder on a real corpus.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { z } from "zod";
import { createView, LOCAL_USER } from "../../src/access/index.ts";
import { homeFolder } from "../../src/root/index.ts";
import { fuse } from "../../src/search/fuse.ts";
import { keywordLane } from "../../src/search/index.ts";
import { ModelSource, Settings } from "../../src/settings/index.ts";
import { openStore, type Store } from "../../src/store/index.ts";
import { queryTermsOf } from "../../src/text/terms.ts";
import { runCommand } from "../support/processes.ts";
import { databaseKind, withScratch } from "../support/scratch.ts";
import { table } from "../support/table.ts";
import { padWithBlends } from "./padding.ts";

const LANE_DEPTH = 100;
const TITLES = 200;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { database: { type: "string", default: "sqlite" }, "pad-to": { type: "string", default: "0" } },
});
const [corpus, questionFile] = positionals;
if (!corpus || !questionFile)
  throw new Error("Usage: npm run bench -- agreement FOLDER QUESTIONS.jsonl [--database postgres] [--pad-to PASSAGES]");
const questions = readFileSync(questionFile, "utf8")
  .split("\n")
  .filter((line) => line.trim())
  .map((line) => z.object({ question: z.string() }).parse(JSON.parse(line)).question);

await withScratch(databaseKind(values.database), async ({ env }) => {
  await runCommand(["add", corpus], env);
  const store = await openStore({ home: homeFolder(env), databaseUrl: env.ONRECORD_DATABASE_URL });
  const models = new ModelSource(new Settings(store), env);
  try {
    const { embedder } = await models.current();
    if (!embedder) throw new Error("This needs an embedder. Unset ONRECORD_EMBEDDER.");
    const titled = store.db.selectFrom("documents").select("title").where("title", "is not", null);
    const titles = (await titled.orderBy("content_hash").limit(TITLES).execute()).map(({ title }) => title ?? "");
    const passages = await padWithBlends(store, embedder.id, Number(values["pad-to"]));
    const rows = [];
    const sets = [
      ["questions", questions, 1],
      ["document titles", titles, 1],
      ["questions, over every tenth document", questions, 10],
    ] as const;
    for (const [name, texts, stride] of sets) {
      const shares = await compare(store, embedder.id, texts, await embedder.embed(texts, "query"), stride);
      rows.push([`${texts.length} ${name}`, ...shares.map((share) => `${(100 * share).toFixed(1)}%`)]);
    }
    const heading = `${passages.toLocaleString("en")} passages, on ${values.database}`;
    console.log(table([heading, "Vector top ten", "Vector top hundred", "Hybrid top ten"], rows));
  } finally {
    await models.close();
    await store.close();
  }
});

async function compare(
  store: Store,
  model: string,
  texts: string[],
  queries: Float32Array[],
  stride: number,
): Promise<number[]> {
  const view = createView(store, LOCAL_USER);
  const scope = view.db.selectFrom("documents").where((eb) => eb(eb("documents.id", "%", stride), "=", 0));
  const shares: number[][] = [];
  const truths = await exhaustively(store, queries, stride);
  for (const [index, query] of queries.entries()) {
    const [found, truth] = [idsOf(await view.nearest(model, query, scope, LANE_DEPTH)), truths[index] ?? []];
    const keywords = idsOf(await view.byKeywords(queryTermsOf(texts[index] ?? ""), scope, LANE_DEPTH));
    const hybrid = (ids: number[]): number[] =>
      idsOf(
        fuse([
          { ...keywordLane, ids: keywords },
          { name: "vector", weight: 1, ids },
        ]),
      );
    shares.push([overlap(found, truth, 10), overlap(found, truth, 100), overlap(hybrid(found), hybrid(truth), 10)]);
  }
  return [0, 1, 2].map((column) => shares.reduce((sum, row) => sum + (row[column] ?? 0), 0) / shares.length);
}

/** Every stored vector against every query, without the index. */
async function exhaustively(store: Store, queries: Float32Array[], stride: number): Promise<number[][]> {
  let best = queries.map((): { id: number; score: number }[] => []);
  for (let after = 0; ; ) {
    const rows = await store.db
      .selectFrom("passages")
      .innerJoin("vectors", "vectors.vector_key", "passages.vector_key")
      .select(["passages.id", store.vectorColumn.bytes.as("bytes")])
      .where("passages.id", ">", after)
      .where((eb) => eb(eb("passages.document_id", "%", stride), "=", 0))
      .orderBy("passages.id")
      .limit(2000)
      .execute();
    if (rows.length === 0) return best.map(idsOf);
    const batch = rows.map(({ id, bytes }) => ({ id, vector: store.vectorColumn.fromBytes(bytes) }));
    best = queries.map((query, index) => {
      const earlier = best[index] ?? [];
      const lowest = earlier[LANE_DEPTH - 1]?.score ?? -1;
      const scored = batch.map(({ id, vector }) => ({ id, score: product(query, vector) }));
      return [...earlier, ...scored.filter(({ score }) => score > lowest)]
        .sort((a, b) => b.score - a.score || a.id - b.id)
        .slice(0, LANE_DEPTH);
    });
    after = rows.at(-1)?.id ?? 0;
  }
}

function product(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

function idsOf(ranked: readonly { id: number }[]): number[] {
  return ranked.map(({ id }) => id);
}

function overlap(found: readonly number[], truth: readonly number[], depth: number): number {
  const wanted = truth.slice(0, depth);
  return found.slice(0, depth).filter((id) => wanted.includes(id)).length / wanted.length;
}
