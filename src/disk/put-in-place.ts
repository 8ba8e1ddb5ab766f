import { open, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { renameOver } from "./rename-over.ts";

/** Lets `fill` write `draft`, then renames it, so that `file` is whole or as it was, even after a power cut. */
export async function putInPlace(file: string, draft: string, fill: () => Promise<unknown>): Promise<void> {
  try {
    await fill();
    await syncToDisk(draft, "r+");
    await renameOver(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error;
  }
  // Windows and some network disks cannot sync a folder.
  await syncToDisk(dirname(file), "r").catch(() => {});
}

export async function syncToDisk(path: string, flags: "r" | "r+"): Promise<void> {
  const handle = await open(path, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}
