import { resolve } from "node:path";
import envPaths from "env-paths";

/** The brain's folder. */
export function homeFolder(env: NodeJS.ProcessEnv): string {
  return resolve(env.ONRECORD_HOME || envPaths("onrecord", { suffix: "" }).data);
}
