import { createHash } from "node:crypto";
import { readFile, rm, stat, writeFile } from "node:fs/promises";
import { messageOf } from "../../text/errors.ts";
import type { HubSettings } from "./local-settings.ts";

export const RETRY_AFTER_MS = 3 * 60_000;
const SLOW_FAILURE_MS = 2000;

/**
 * Each command is a new process, and behind a silent firewall each would wait out the same timeout. So a slow failure
 * is noted in a file beside `folder` and repeated for a while. Changing a network setting tries again at once.
 */
export async function unlessRecentlyFailed(
  folder: string,
  hub: HubSettings,
  download: () => Promise<void>,
): Promise<void> {
  const note = `${folder}.failed-${createHash("sha256").update(JSON.stringify(hub)).digest("hex").slice(0, 8)}`;
  const noted = await stat(note).catch(() => undefined);
  if (noted && Math.abs(Date.now() - noted.mtimeMs) < RETRY_AFTER_MS) {
    const reason = await readFile(note, "utf8");
    throw new Error(
      `${reason} It is tried again after ${RETRY_AFTER_MS / 60_000} minutes, or once ${note} is deleted.`,
    );
  }
  if (noted) await rm(note, { force: true });

  const startedAt = Date.now();
  try {
    await download();
  } catch (error) {
    // The download's failure matters more than a failure to note it.
    if (Date.now() - startedAt > SLOW_FAILURE_MS) await writeFile(note, messageOf(error)).catch(() => {});
    throw error;
  }
}
