export { createModels } from "./create-models.ts";
export { DEFAULT_MODELS } from "./default-models.ts";
export { createLanguageModel, LANGUAGE_MODEL_NAME } from "./language-model.ts";
export { modelCacheDir } from "./model-cache-dir.ts";
export { parseModelName } from "./model-name.ts";
export type {
  AnswerSpan,
  DownloadProgress,
  Embedder,
  Extractor,
  LanguageModel,
  ModelChoice,
  Models,
  Reranker,
  ScreeningEmbedder,
  TextRole,
} from "./types.ts";
