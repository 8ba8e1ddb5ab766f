import type { ModelChoice } from "./types.ts";

export const DEFAULT_MODELS: Readonly<ModelChoice> = {
  embedder: "local:sentence-transformers/all-MiniLM-L6-v2",
  reranker: "local:cross-encoder/ms-marco-MiniLM-L6-v2",
  extractor: "local:deepset/tinyroberta-squad2",
};

/** Commits on Hugging Face, so that a publisher's update cannot change results. Other models follow `main`. */
export const PINNED_REVISIONS: ReadonlyMap<string, string> = new Map([
  ["Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"],
  ["sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"],
  ["cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a"],
  ["deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf"],
]);
