import { join } from "node:path";
import { requireReadable } from "./english-only.ts";
import { createHashEmbedder } from "./hash-embedder.ts";
import { readLocalSettings } from "./local/local-settings.ts";
import { modelCacheDir } from "./model-cache-dir.ts";
import { parseModelName } from "./model-name.ts";
import { ModelPool } from "./model-pool.ts";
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

/** Enough that the model processes still have work after their caller has been busy for a moment. */
const LOCAL_CALLS_AT_ONCE = 4;

interface ModelOptions {
  env: NodeJS.ProcessEnv;
  /** Called as a download advances. The last call of a finished one has `receivedBytes === totalBytes`. */
  onDownload?: ((progress: DownloadProgress) => void) | undefined;
}

/** Throws `invalid_input` for a malformed choice. Starts no process and touches no file until a model is used. */
export function createModels(choice: ModelChoice, { env, onDownload }: ModelOptions): Models {
  const pool = new ModelPool(readLocalSettings(env), onDownload);
  const embedder = createEmbedder(choice.embedder, pool, env);
  return {
    embedder: embedder && env.ONRECORD_VECTOR_CACHE ? withVectorCache(embedder, env.ONRECORD_VECTOR_CACHE) : embedder,
    reranker: createReranker(choice.reranker, pool),
    extractor: createExtractor(choice.extractor, pool),
    screening: embedder?.id.startsWith("local:") ? forScreening(embedder, env) : undefined,
    close: () => pool.close(),
  };
}

function createEmbedder(id: string, pool: ModelPool, env: NodeJS.ProcessEnv): Embedder | undefined {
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
        callsAtOnce: LOCAL_CALLS_AT_ONCE,
        async embed(texts, role, signal) {
          if (role === "query") for (const text of texts) requireReadable("embedder", id, text);
          return pool.run({ kind: "embedder", source: name.source, role, texts }, signal);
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

function createReranker(id: string, pool: ModelPool): Reranker | undefined {
  const name = parseModelName("reranker", id);
  if (name.provider !== "local") return undefined;
  return {
    id,
    async score(query, texts, signal) {
      requireReadable("reranker", id, query);
      return pool.run({ kind: "reranker", source: name.source, query, texts }, signal);
    },
  };
}

function createExtractor(id: string, pool: ModelPool): Extractor | undefined {
  const name = parseModelName("extractor", id);
  if (name.provider !== "local") return undefined;
  return {
    id,
    extract: (query, texts, signal) => pool.run({ kind: "extractor", source: name.source, query, texts }, signal),
  };
}
