import { join } from "node:path";
import { requireReadable } from "./english-only.ts";
import { createHashEmbedder } from "./hash-embedder.ts";
import { readLocalSettings } from "./local/local-settings.ts";
import { modelCacheDir } from "./model-cache-dir.ts";
import { parseModelName } from "./model-name.ts";
import { ModelProcessClient } from "./model-process-client.ts";
import type {
  DownloadProgress,
  Embedder,
  Extractor,
  ModelChoice,
  Models,
  Reranker,
  ScreeningEmbedder,
} from "./types.ts";
import { withVectorCache } from "./vector-cache.ts";

interface ModelOptions {
  env: NodeJS.ProcessEnv;
  /** Called as a download advances. The last call of a finished one has `receivedBytes === totalBytes`. */
  onDownload?: ((progress: DownloadProgress) => void) | undefined;
}

/** Throws `invalid_input` for a malformed choice. Starts no process and touches no file until a model is used. */
export function createModels(choice: ModelChoice, { env, onDownload }: ModelOptions): Models {
  const client = new ModelProcessClient(readLocalSettings(env), onDownload);
  const embedder = createEmbedder(choice.embedder, client, env);
  return {
    embedder: embedder && env.ONRECORD_VECTOR_CACHE ? withVectorCache(embedder, env.ONRECORD_VECTOR_CACHE) : embedder,
    reranker: createReranker(choice.reranker, client),
    extractor: createExtractor(choice.extractor, client),
    screening: embedder?.id.startsWith("local:") ? forScreening(embedder, env) : undefined,
    close: () => client.close(),
  };
}

function createEmbedder(id: string, client: ModelProcessClient, env: NodeJS.ProcessEnv): Embedder | undefined {
  const name = parseModelName("embedder", id);
  switch (name.provider) {
    case "none":
      return undefined;
    case "hash":
      return createHashEmbedder(name.dimensions);
    case "openai-compatible":
      return {
        id,
        async embed(texts, _role, signal) {
          const { embedRemotely } = await import("./embed-remotely.ts");
          return embedRemotely(name.model, texts, env, signal);
        },
      };
    case "local":
      return {
        id,
        async embed(texts, role, signal) {
          if (role === "query") for (const text of texts) requireReadable("embedder", id, text);
          return client.run({ kind: "embedder", source: name.source, role, texts }, signal);
        },
      };
  }
}

function forScreening(embedder: Embedder, env: NodeJS.ProcessEnv): ScreeningEmbedder {
  const cached = withVectorCache(embedder, join(modelCacheDir(env), "privacy-examples"));
  const embedText: ScreeningEmbedder["embedText"] = (texts, signal) => embedder.embed(texts, "passage", signal);
  return {
    embedText,
    // The model cache may be read-only.
    embedExamples: (texts, signal) => cached.embed(texts, "passage", signal).catch(() => embedText(texts, signal)),
  };
}

function createReranker(id: string, client: ModelProcessClient): Reranker | undefined {
  const name = parseModelName("reranker", id);
  if (name.provider !== "local") return undefined;
  return {
    id,
    async score(query, texts, signal) {
      requireReadable("reranker", id, query);
      return client.run({ kind: "reranker", source: name.source, query, texts }, signal);
    },
  };
}

function createExtractor(id: string, client: ModelProcessClient): Extractor | undefined {
  const name = parseModelName("extractor", id);
  if (name.provider !== "local") return undefined;
  return {
    id,
    extract: (query, texts, signal) => client.run({ kind: "extractor", source: name.source, query, texts }, signal),
  };
}
