import {
  createLanguageModel,
  createModels,
  type DownloadProgress,
  type LanguageModel,
  type ModelChoice,
  type Models,
} from "../models/index.ts";
import type { Settings } from "./settings.ts";

/** The models that the settings and the environment choose right now. */
export class ModelSource {
  readonly #settings: Settings;
  readonly #env: NodeJS.ProcessEnv;
  readonly #onDownload: ((progress: DownloadProgress) => void) | undefined;
  #open: { choice: string; models: Models } | undefined;

  constructor(settings: Settings, env: NodeJS.ProcessEnv, onDownload?: (progress: DownloadProgress) => void) {
    this.#settings = settings;
    this.#env = env;
    this.#onDownload = onDownload;
  }

  async current(): Promise<Models> {
    const choice = await this.#choice();
    if (this.#open?.choice === JSON.stringify(choice)) return this.#open.models;
    const previous = this.#open?.models;
    const models = createModels(choice, { env: this.#env, onDownload: this.#onDownload });
    this.#open = { choice: JSON.stringify(choice), models };
    await previous?.close();
    return models;
  }

  async languageModel(): Promise<LanguageModel | undefined> {
    return createLanguageModel(this.#env.ONRECORD_LLM || (await this.#settings.read()).llm, this.#env);
  }

  async close(): Promise<void> {
    await this.#open?.models.close();
  }

  async #choice(): Promise<ModelChoice> {
    const stored = await this.#settings.read();
    const reranker = this.#env.ONRECORD_RERANKER || stored.reranker;
    return {
      embedder: this.#env.ONRECORD_EMBEDDER || stored.embedder,
      reranker,
      // It only ever checks what the reranker chose.
      extractor: reranker === "none" ? "none" : this.#env.ONRECORD_EXTRACTOR || stored.extractor,
    };
  }
}
