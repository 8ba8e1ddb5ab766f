import { z } from "zod";
import { DEFAULT_MODELS, LANGUAGE_MODEL_NAME, type ModelChoice, parseModelName } from "../models/index.ts";
import type { Store } from "../store/index.ts";
import { messageOf } from "../text/errors.ts";
import { ANSWERS_DEFAULTS, answersSettings } from "./answers-settings.ts";
import { CONNECTIONS_DEFAULTS, connectionsSettings } from "./connections-settings.ts";
import { DECISION_DEFAULTS, decisionSettings } from "./decision-settings.ts";
import { DISTILLATION_DEFAULTS, distillationSettings } from "./distillation-settings.ts";
import { EMAIL_DEFAULTS, emailSettings } from "./email-settings.ts";
import { GRAPH_DEFAULTS, graphSettings } from "./graph-settings.ts";
import { MEMORY_DEFAULTS, memorySettings } from "./memory-settings.ts";
import { POLICY_DEFAULTS, policySettings } from "./policy-settings.ts";
import { PRIVACY_DEFAULTS, privacySettings } from "./privacy-settings.ts";
import { QUALITY_DEFAULTS, qualitySettings } from "./quality-settings.ts";
import { SpendingLedger } from "./spending-ledger.ts";

const modelField = (kind: keyof ModelChoice): z.ZodString =>
  z
    .string()
    .max(500)
    .superRefine((name, context) => {
      try {
        parseModelName(kind, name);
      } catch (error) {
        context.addIssue({ code: "custom", message: messageOf(error).replace(/\.$/, "") });
      }
    });

export const settingsSchema = z.object({
  embedder: modelField("embedder").describe("Finds passages by meaning; provider:model or none"),
  reranker: modelField("reranker").describe("Orders the best passages; provider:model or none"),
  extractor: modelField("extractor").describe("Tells whether a passage holds the answer; provider:model or none"),
  llm: z
    .string()
    .max(500)
    .regex(LANGUAGE_MODEL_NAME.pattern, LANGUAGE_MODEL_NAME.rule)
    .describe("The language model; provider:model or none"),
  guidance: z.string().max(4000).describe("What agents are told about using this brain"),
  audit_retention_days: z.int().min(1).max(36_500).describe("How long audit entries are kept"),
  rate_limit_per_minute: z.int().min(1).max(10_000_000).describe("Requests for each token, on each server"),
  session_hours: z.int().min(1).max(8760).describe("How long a sign-in lasts"),
  ...memorySettings.shape,
  ...policySettings.shape,
  ...distillationSettings.shape,
  ...answersSettings.shape,
  ...emailSettings.shape,
  ...qualitySettings.shape,
  ...connectionsSettings.shape,
  ...privacySettings.shape,
  ...graphSettings.shape,
  ...decisionSettings.shape,
});

export type SettingValues = z.infer<typeof settingsSchema>;

const DEFAULTS: SettingValues = {
  ...DEFAULT_MODELS,
  llm: "none",
  guidance:
    "Search or ask before answering anything about this company. Give the citation and date of what you rely on. When the record is silent, say so: never fill the gap from general knowledge.",
  audit_retention_days: 365,
  rate_limit_per_minute: 12_000,
  session_hours: 168,
  ...MEMORY_DEFAULTS,
  ...POLICY_DEFAULTS,
  ...DISTILLATION_DEFAULTS,
  ...ANSWERS_DEFAULTS,
  ...EMAIL_DEFAULTS,
  ...QUALITY_DEFAULTS,
  ...CONNECTIONS_DEFAULTS,
  ...PRIVACY_DEFAULTS,
  ...GRAPH_DEFAULTS,
  ...DECISION_DEFAULTS,
};

/** A long call, and the background work beside it, see a change this soon. */
const LONGEST_KEPT_MS = 1000;

/** A brain's settings. Each call reads them anew, so a change holds from the next call in every process. */
export class Settings {
  /** What has been spent of the budgets that are set here. */
  readonly spending: SpendingLedger;
  readonly #store: Store;
  #calls = 0;
  #kept: { values: SettingValues; readAt: number } | undefined;
  /** What was read before this moment may be older than a call or a change, and is not used again. */
  #freshFrom = 0;

  constructor(store: Store) {
    this.#store = store;
    this.spending = new SpendingLedger(store);
  }

  /** Lets the many parts of one call share a reading that was made after the call began. */
  async duringCall<T>(call: () => Promise<T>): Promise<T> {
    this.#freshFrom = performance.now();
    this.#calls++;
    try {
      return await call();
    } finally {
      this.#calls--;
    }
  }

  async read(): Promise<SettingValues> {
    const now = performance.now();
    const usableFrom = Math.max(this.#freshFrom, now - LONGEST_KEPT_MS);
    if (this.#calls > 0 && this.#kept && this.#kept.readAt > usableFrom) return this.#kept.values;
    const values = await this.#load();
    this.#kept = { values, readAt: now };
    return values;
  }

  async #load(): Promise<SettingValues> {
    const rows = await this.#store.db.selectFrom("settings").selectAll().execute();
    const stored = Object.fromEntries(rows.map(({ name, value }): [string, unknown] => [name, JSON.parse(value)]));
    return settingsSchema.parse({ ...DEFAULTS, ...stored });
  }

  /** Changes only the fields given. Null returns one to its default. */
  async patch(changes: { [Name in keyof SettingValues]?: SettingValues[Name] | null }): Promise<void> {
    await this.#store.write(async (tx) => {
      for (const [name, change] of Object.entries(changes)) {
        if (change === null) await tx.deleteFrom("settings").where("name", "=", name).execute();
        else if (change !== undefined) {
          const value = JSON.stringify(change);
          await tx
            .insertInto("settings")
            .values({ name, value })
            .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
            .execute();
        }
      }
    });
    this.#freshFrom = performance.now();
  }
}
