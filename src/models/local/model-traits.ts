import { basename, join } from "node:path";
import { z } from "zod";
import type { TextRole } from "../types.ts";
import { readJson } from "./read-json.ts";

/** How a model's publisher says it is to be used. */
export interface ModelTraits {
  maxTokens: number;
  pooling: "mean" | "first";
  prefixes: Record<TextRole, string>;
}

const FILES = {
  pooling: "1_Pooling/config.json",
  length: "sentence_bert_config.json",
  prompts: "config_sentence_transformers.json",
};

/** Sentence Transformers' files, which a model may have beside config.json. */
export const TRAIT_FILES: readonly string[] = Object.values(FILES);

const modelConfig = z.object({ max_position_embeddings: z.int().default(512) });
const poolingConfig = z.object({ pooling_mode_cls_token: z.boolean().optional() }).optional();
const lengthConfig = z.object({ max_seq_length: z.int().nullish() }).optional();
const promptConfig = z.object({ prompts: z.record(z.string(), z.string()).optional() }).optional();

/** RoBERTa's first two positions stand for padding. */
const RESERVED_POSITIONS = 2;

export async function readModelTraits(folder: string, name: string): Promise<ModelTraits> {
  const config = await readJson(join(folder, "config.json"), modelConfig);
  const pooling = await readJson(join(folder, FILES.pooling), poolingConfig);
  const length = await readJson(join(folder, FILES.length), lengthConfig);
  const prompts = (await readJson(join(folder, FILES.prompts), promptConfig))?.prompts;
  // The E5 family needs its prefixes, and says so only in prose.
  const isE5 = /\be5-/i.test(basename(name));
  return {
    maxTokens: Math.min(config.max_position_embeddings - RESERVED_POSITIONS, length?.max_seq_length ?? Infinity),
    pooling: pooling?.pooling_mode_cls_token ? "first" : "mean",
    prefixes: {
      query: prompts?.query || (isE5 ? "query: " : ""),
      passage: prompts?.passage || prompts?.document || (isE5 ? "passage: " : ""),
    },
  };
}
