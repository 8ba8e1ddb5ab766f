import { existsSync, rmSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf } from "../../text/errors.ts";

const DRAFT_PREFIX = ".draft-";
const ABANDONED_AFTER_MS = 24 * 60 * 60_000;

/**
 * Fills a draft folder and renames it into place, so `folder` is either complete or absent. Processes that race each
 * fill their own draft and the first rename wins, which leaves no lock to go stale.
 */
export async function publishFolder(folder: string, fill: (draft: string) => Promise<void>): Promise<void> {
  let draft: string | undefined;
  const discard = (): void => {
    if (draft) rmSync(draft, { recursive: true, force: true });
  };
  process.on("exit", discard);
  try {
    await mkdir(dirname(folder), { recursive: true });
    await removeAbandonedDrafts(dirname(folder));
    draft = await mkdtemp(join(dirname(folder), DRAFT_PREFIX));
    // A temporary folder is private to its owner; the one inside it gets ordinary permissions.
    const contents = join(draft, "model");
    await mkdir(contents);
    await fill(contents);
    await rename(contents, folder);
  } catch (error) {
    if (existsSync(folder)) return;
    if (!isDiskError(error)) throw error;
    throw new Error(
      `could not write to the model cache (${messageOf(error)}). Free some space, or point ONRECORD_MODEL_CACHE at a writable folder.`,
    );
  } finally {
    process.off("exit", discard);
    discard();
  }
}

/** `fetch` wraps the network's errors, so a bare failed system call comes from the disk. */
export function isDiskError(error: unknown): boolean {
  return error instanceof Error && "syscall" in error;
}

/** Those of a process that was killed outright. */
async function removeAbandonedDrafts(parent: string): Promise<void> {
  for (const name of await readdir(parent)) {
    if (!name.startsWith(DRAFT_PREFIX)) continue;
    const path = join(parent, name);
    const status = await stat(path).catch(() => undefined);
    if (status && Date.now() - status.mtimeMs > ABANDONED_AFTER_MS) await rm(path, { recursive: true, force: true });
  }
}
