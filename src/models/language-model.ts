import type { LanguageModel as SdkModel } from "ai";
import { rootCauseOf, standardFetch, withoutCredentials } from "../net/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { readTimeoutSeconds } from "./timeout-setting.ts";
import type { LanguageModel } from "./types.ts";

export const LANGUAGE_MODEL_NAME = {
  pattern: /^(?:none|(anthropic|openai|openai-compatible):(\S+))$/,
  rule: "use anthropic:MODEL, openai:MODEL, openai-compatible:MODEL or none",
};

const DEFAULT_TIMEOUT_SECONDS = 60;

/** Undefined for `none`. The SDK is loaded on first use. */
export function createLanguageModel(id: string, env: NodeJS.ProcessEnv): LanguageModel | undefined {
  if (id === "none") return undefined;
  const [, provider, model] = LANGUAGE_MODEL_NAME.pattern.exec(id) ?? [];
  if (!provider || !model) {
    throw new OnrecordError(
      "invalid_input",
      `ONRECORD_LLM is not a valid language model: ${LANGUAGE_MODEL_NAME.rule}.`,
    );
  }
  const ownKey = { anthropic: env.ANTHROPIC_API_KEY, openai: env.OPENAI_API_KEY }[provider];
  const apiKey = (env.ONRECORD_LLM_API_KEY || ownKey)?.trim();

  return {
    id,
    async generateJson({ system, prompt, schema }, signal) {
      const { APICallError, generateText, NoObjectGeneratedError, Output, RetryError } = await import("ai");
      try {
        const { output } = await generateText({
          model: await connect(provider, model, apiKey, env),
          system,
          prompt,
          output: Output.object({ schema }),
          abortSignal: signal,
          timeout: readTimeoutSeconds(env.ONRECORD_LLM_TIMEOUT, DEFAULT_TIMEOUT_SECONDS) * 1000,
        });
        return output;
      } catch (thrown) {
        signal.throwIfAborted();
        // Replies and refusals can quote the prompt, so neither is passed on.
        const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
        const status = APICallError.isInstance(error) ? error.statusCode : undefined;
        const cause = NoObjectGeneratedError.isInstance(error)
          ? "its reply was not in the form asked for"
          : status
            ? `it answered ${status}`
            : withoutCredentials(rootCauseOf(error), apiKey);
        throw new OnrecordError(
          "unavailable",
          `The language model ${id} is unavailable: ${cause}. Check its name, ONRECORD_LLM_BASE_URL and ONRECORD_LLM_API_KEY.`,
        );
      }
    },
  };
}

async function connect(
  provider: string,
  model: string,
  apiKey: string | undefined,
  env: NodeJS.ProcessEnv,
): Promise<SdkModel> {
  const options = { apiKey, baseURL: env.ONRECORD_LLM_BASE_URL || undefined, fetch: standardFetch(env) };
  if (!apiKey && provider !== "openai-compatible") throw new Error("it has no key");
  if (provider === "anthropic") return (await import("@ai-sdk/anthropic")).createAnthropic(options)(model);
  const baseURL = options.baseURL ?? (provider === "openai" ? "https://api.openai.com/v1" : undefined);
  if (!baseURL) throw new Error("it has no address");
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ ...options, baseURL, name: provider, supportsStructuredOutputs: true })(model);
}
