import { join } from "node:path";
import { storeAudience } from "../../src/access/index.ts";
import { openBrain } from "../../src/index.ts";
import { homeFolder } from "../../src/root/index.ts";
import { openStore } from "../../src/store/index.ts";
import { PASSAGES_PER_DOCUMENT, writeGeneratedDocuments } from "../support/generated-text.ts";
import { runCommand } from "../support/processes.ts";
import type { Scratch } from "../support/scratch.ts";
import { millisecondsOf } from "../support/timing.ts";
import { withUsage } from "../support/usage.ts";

/** The narrow caller sees every hundredth document, so they lie all through the index. */
export const NARROW_STRIDE = 100;

export interface GeneratedBrain {
  env: NodeJS.ProcessEnv;
  documents: number;
  tokens: Record<"wide" | "narrow", string>;
  /** What its import took: microseconds for each passage, and peak memory. */
  cost: { text: number; vectors: number; megabytes: number };
}

export async function generateBrain(scratch: Scratch, passages: number): Promise<GeneratedBrain> {
  // The vectors are synthetic: a million real ones would take hours, and are no slower to search.
  const env = { ...scratch.env, ONRECORD_EMBEDDER: "hash:384", ONRECORD_RERANKER: "none" };
  const corpus = join(scratch.folder, "corpus");
  const documents = passages / PASSAGES_PER_DOCUMENT;
  const tokens = await createTokens(env);
  writeGeneratedDocuments(corpus, [...Array(documents).keys()]);
  const add = (...flags: string[]): Promise<{ result: number; megabytes: number }> =>
    withUsage(env, (measured) => millisecondsOf(() => runCommand(["add", corpus, ...flags], measured)));
  const [text, vectors] = [await add("--no-embed"), await add()];
  await hideMost(env, passages);
  const cost = {
    text: (1000 * text.result) / passages,
    vectors: (1000 * vectors.result) / passages,
    megabytes: Math.max(text.megabytes, vectors.megabytes),
  };
  return { env, documents, tokens, cost };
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
