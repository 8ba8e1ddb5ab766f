import { availableParallelism } from "node:os";
import { type ProxySettings, readProxySettings } from "../../net/index.ts";
import { modelCacheDir } from "../model-cache-dir.ts";
import { readTimeoutSeconds } from "../timeout-setting.ts";

export interface HubSettings {
  endpoint: string;
  token: string | undefined;
  offline: boolean;
  proxy: ProxySettings;
  /** How long the hub may take to list a model's files. */
  listSeconds: number;
  /** How long a download may go without a byte. */
  stallSeconds: number;
}

export interface LocalSettings {
  cacheDir: string;
  /** Of each process. */
  threads: number;
  /** Whether steady work may be shared with a second process. */
  usesHelper: boolean;
  hub: HubSettings;
}

/** One short text does not keep more threads busy. */
const MOST_USEFUL_THREADS = 4;

/** The HF_ variables mean what they mean to Hugging Face's own clients. */
export function readLocalSettings(env: NodeJS.ProcessEnv): LocalSettings {
  const chosen = Math.floor(Number(env.ONRECORD_MODEL_THREADS));
  const allThreads = Math.min(chosen > 0 ? chosen : 2 * MOST_USEFUL_THREADS, availableParallelism());
  const usesHelper = allThreads > 1 && env.ONRECORD_MODEL_PROCESSES !== "1";
  return {
    cacheDir: modelCacheDir(env),
    // The threads of one process spin while they wait for each other, so two with half each are faster.
    threads: Math.min(usesHelper ? Math.floor(allThreads / 2) : allThreads, MOST_USEFUL_THREADS),
    usesHelper,
    hub: {
      endpoint: (env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, ""),
      token: env.HF_TOKEN?.trim() || undefined,
      offline: /^(1|on|yes|true)$/i.test(env.HF_HUB_OFFLINE ?? ""),
      proxy: readProxySettings(env),
      listSeconds: readTimeoutSeconds(env.HF_HUB_ETAG_TIMEOUT, 10),
      stallSeconds: readTimeoutSeconds(env.HF_HUB_DOWNLOAD_TIMEOUT, 30),
    },
  };
}
