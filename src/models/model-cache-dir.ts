import { join, resolve } from "node:path";
import envPaths from "env-paths";

/** Where downloaded and converted models live. Every brain of one user shares it. */
export function modelCacheDir(env: NodeJS.ProcessEnv): string {
  if (env.ONRECORD_MODEL_CACHE) return resolve(env.ONRECORD_MODEL_CACHE);
  return join(envPaths("onrecord", { suffix: "" }).cache, "models");
}
