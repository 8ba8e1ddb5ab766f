export { createModels } from "./create-models.ts";
export { DEFAULT_MODELS } from "./default-models.ts";
export { modelCacheDir } from "./model-cache-dir.ts";
export { parseModelName } from "./model-name.ts";
export type {
  AnswerSpan,
  DownloadProgress,
  Embedder,
  Extractor,
  ModelChoice,
  Models,
  Reranker,
  TextRole,
} from "./types.ts";
