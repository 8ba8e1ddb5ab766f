import { messageOf } from "../text/errors.ts";
import type { Check } from "./check.ts";

export interface Database {
  name: string;
  location: string;
  checkIntegrity(): Promise<string[]>;
  tryWrite(): Promise<void>;
  findUpgradeCopy(): string | undefined;
  rebuildIndexes(): Promise<void>;
}

export async function checkDatabase(database: Database): Promise<Check[]> {
  const checks = [await checkSoundness(database)];
  const copy = database.findUpgradeCopy();
  if (copy) {
    const detail = `${copy} is the brain before its last upgrade, with whatever has been deleted since. Delete it once you will not go back.`;
    checks.push({ name: "upgrade", status: "warning", detail });
  }
  return checks;
}

async function checkSoundness({ name: engine, location, tryWrite, checkIntegrity }: Database): Promise<Check> {
  const name = "database";
  const refusal = await tryWrite().catch(messageOf);
  if (refusal) return { name, status: "failed", detail: refusal };
  const [fault] = await checkIntegrity().catch((error: unknown) => [messageOf(error)]);
  if (fault === undefined) return { name, status: "ok", detail: `${engine} at ${location}` };
  const detail = `${location} is damaged (${fault}). Run \`onrecord doctor --rebuild\`. If this remains, try \`onrecord backup NEW_FILE\`, and run \`onrecord restore\` in a new brain on that file, or else on an earlier backup.`;
  return { name, status: "failed", detail };
}
