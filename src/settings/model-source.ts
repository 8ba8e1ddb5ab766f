import {
  createLanguageModel,
  createModels,
  type DownloadProgress,
  type LanguageModel,
  type ModelChoice,
  type Models,
} from "../models/index.ts";
import { WorkLimit } from "../text/work-limit.ts";
import { limitModels } from "./limit-models.ts";
import type { Settings } from "./settings.ts";

const MOST_MODEL_CALLS = 128;

/** The models that the settings and the environment choose right now. */
export class ModelSource {
  /** What questions ask of the models. A call that is refused is reported like any model that cannot serve. */
  readonly work = new WorkLimit(MOST_MODEL_CALLS, "calls are waiting for the models");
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
    const models = limitModels(createModels(choice, { env: this.#env, onDownload: this.#onDownload }), this.work);
    this.#open = { choice: JSON.stringify(choice), models };
    await previous?.close();
    return models;
  }

  /** A new meter each time: take one for each request, since the request's budget counts all of its calls. */
  async languageModel(): Promise<LanguageModel | undefined> {
    const values = await this.#settings.read();
    return createLanguageModel(this.#env.ONRECORD_LLM || values.llm, this.#env, {
      perRequest: { tokens: values.llm_request_tokens, usd: values.llm_request_usd },
      perDay: { tokens: values.llm_daily_tokens, usd: values.llm_daily_usd },
      prices: values.llm_prices,
      ledger: this.#settings.spending,
    });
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
