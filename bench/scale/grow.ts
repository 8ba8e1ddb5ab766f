import { join } from "node:path";
import { z } from "zod";
import { storeAudience } from "../../src/access/index.ts";
import { openBrain } from "../../src/index.ts";
import { homeFolder } from "../../src/root/index.ts";
import { openStore } from "../../src/store/index.ts";
import { connect } from "../load/client.ts";
import {
  drawsFrom,
  generatedQuery,
  PASSAGES_PER_DOCUMENT,
  writeGeneratedDocuments,
} from "../support/generated-text.ts";
import { runCommand, serve } from "../support/processes.ts";
import type { Scratch } from "../support/scratch.ts";
import { median, millisecondsOf, quantile } from "../support/timing.ts";
import { withUsage } from "../support/usage.ts";

const WARM_UPS = 30;
const QUERIES = 150;
/** The narrow caller sees every hundredth document, so they lie all through the index. */
const NARROW_STRIDE = 100;

interface Latency {
  median: number;
  p95: number;
}

export interface Step {
  passages: number;
  textMicroseconds: number;
  vectorMicroseconds: number;
  importMegabytes: number;
  serverMegabytes: number;
  firstMilliseconds: number;
  hybrid: Latency;
  narrow: Latency;
  keyword: Latency;
}

const replySchema = z.object({
  results: z.array(z.object({ path: z.string() })).min(1),
  lanes: z.object({ vector: z.object({ status: z.enum(["ok", "skipped"]) }) }),
});

export async function* grow(scratch: Scratch, sizes: readonly number[]): AsyncGenerator<Step> {
  // The vectors are synthetic: a million real ones would take hours, and are no slower to search.
  const env = { ...scratch.env, ONRECORD_EMBEDDER: "hash:384", ONRECORD_RERANKER: "none" };
  const corpus = join(scratch.folder, "corpus");
  const tokens = await createTokens(env);
  let documents = 0;
  for (const passages of sizes) {
    const added = passages / PASSAGES_PER_DOCUMENT - documents;
    writeGeneratedDocuments(
      corpus,
      Array.from({ length: added }, (_, offset) => documents + offset),
    );
    documents += added;
    const add = (...flags: string[]) =>
      withUsage(env, (measured) => millisecondsOf(() => runCommand(["add", corpus, ...flags], measured)));
    const [text, vectors] = [await add("--no-embed"), await add()];
    await hideMost(env, passages);
    const served = await withUsage(env, (measured) => timeSearches(measured, tokens, documents));
    const each = 1000 / (added * PASSAGES_PER_DOCUMENT);
    yield {
      passages,
      textMicroseconds: text.result * each,
      vectorMicroseconds: vectors.result * each,
      importMegabytes: Math.max(text.megabytes, vectors.megabytes),
      serverMegabytes: served.megabytes,
      ...served.result,
    };
  }
}

async function createTokens(env: NodeJS.ProcessEnv): Promise<Record<"wide" | "narrow", string>> {
  const brain = await openBrain({ env });
  const tokenOf = async (name: string): Promise<string> =>
    (await brain.call("token_create", { name, roles: ["reader"], groups: [name] })).token;
  try {
    return { wide: await tokenOf("wide"), narrow: await tokenOf("narrow") };
  } finally {
    await brain.close();
  }
}

/** What `onrecord restrict` would do to each document, in one statement. It also checks the brain's size. */
async function hideMost(env: NodeJS.ProcessEnv, expected: number): Promise<void> {
  const store = await openStore({ home: homeFolder(env), databaseUrl: env.ONRECORD_DATABASE_URL });
  try {
    await store.write(async (tx) => {
      await tx
        .updateTable("documents")
        .set({ audience_id: await storeAudience(tx, ["group:wide"]) })
        .where("audience_id", "is", null)
        .where("path", "not like", "%00.md")
        .where("path", "not like", "%-0.md")
        .execute();
    });
    const counting = store.db.selectFrom("passages").select(({ fn }) => fn.countAll<number>().as("count"));
    const { count } = await counting.executeTakeFirstOrThrow();
    if (count !== expected) throw new Error(`The brain has ${count} passages, not ${expected}.`);
  } finally {
    await store.close();
  }
}

/** Whole HTTP requests to a real server. Each query is a few words of a document that its caller can see. */
async function timeSearches(
  env: NodeJS.ProcessEnv,
  tokens: Record<"wide" | "narrow", string>,
  documents: number,
): Promise<Pick<Step, "firstMilliseconds" | "hybrid" | "narrow" | "keyword">> {
  const server = await serve(env);
  const draw = drawsFrom(documents);
  async function series(token: string, mode: string, stride: number): Promise<Latency & { first: number }> {
    const caller = await connect("http", server.url, token);
    const times: number[] = [];
    let found = 0;
    while (times.length < WARM_UPS + QUERIES) {
      const number = stride * Math.floor((draw() * documents) / stride);
      const query = generatedQuery(number);
      const startedAt = performance.now();
      const reply = await caller.call("search", { query, mode });
      times.push(performance.now() - startedAt);
      const shown = replySchema.parse(reply).results.map(({ path }) => Number(/(\d+)\.md$/.exec(path)?.[1]));
      if (shown.some((other) => other % stride !== 0)) throw new Error(`The narrow caller was shown ${shown}.`);
      if (shown.includes(number)) found += 1;
    }
    // Synthetic vectors rank poorly, and push the right document down.
    if (mode === "keyword" && found < times.length / 2)
      throw new Error(`Only ${found} of ${times.length} searches found their document.`);
    const warm = times.slice(WARM_UPS);
    return { first: times[0] ?? 0, median: median(warm), p95: quantile(warm, 0.95) };
  }
  try {
    const hybrid = await series(tokens.wide, "hybrid", 1);
    const narrow = await series(tokens.narrow, "hybrid", NARROW_STRIDE);
    return { firstMilliseconds: hybrid.first, hybrid, narrow, keyword: await series(tokens.wide, "keyword", 1) };
  } finally {
    await server.stop();
  }
}
