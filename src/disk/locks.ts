import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { systemCodeOf } from "../text/errors.ts";

const POLL_MS = 50;

/** Waits for the folder's turn among processes. The lock of one that was killed goes stale after ten seconds. */
export async function withFolderLock<T>(folder: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  const { default: lockfile } = await import("proper-lockfile");
  for (;;) {
    // A lock is lost only while the machine sleeps, and git's own then keep two runs apart.
    const release = await lockfile.lock(folder, { realpath: false, onCompromised() {} }).catch((error: unknown) => {
      if (systemCodeOf(error) !== "ELOCKED") throw error;
    });
    if (release) return work().finally(() => release().catch(() => {}));
    await sleep(POLL_MS, undefined, { signal });
  }
}

/** A git that is killed leaves lock files, which would stop every later one. */
export async function removeGitLocks(gitFolder: string): Promise<void> {
  const locks = (await readdir(gitFolder, { recursive: true })).filter((name) => name.endsWith(".lock"));
  for (const name of locks) await rm(join(gitFolder, name), { force: true });
}
