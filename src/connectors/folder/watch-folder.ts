import { type FSWatcher, watch } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hashText } from "../../text/hash.ts";
import { listFolder } from "./list-folder.ts";

/** Long enough for an editor to finish replacing a file. */
const SETTLE_MS = 300;
/** Network drives send no events, so the folder is looked at anyway; sooner when the system refuses a watch. */
const POLL_MS = { watched: 30_000, unwatched: 3000 };

/**
 * Yields at once, and then whenever the folder's files differ. Events only say when to look, so none can be missed or
 * misread. Each folder has a watch of its own, since a recursive one would also cover what is ignored.
 */
export async function* folderChanges(location: string, exclude: string, signal: AbortSignal): AsyncIterable<void> {
  let watchers: FSWatcher[] = [];
  let seen: string | undefined;
  try {
    while (!signal.aborted) {
      const stirred = new AbortController();
      const stir = (): void => stirred.abort();
      const listing = await listFolder(location, exclude, signal).catch(() => undefined);
      if (signal.aborted) return;
      const folders = listing?.folders?.length ? listing.folders : [dirname(location)];
      for (const watcher of watchers) watcher.close();
      watchers = folders.flatMap((folder) => tryWatch(folder, stir) ?? []);
      const state = listing
        ? hashText(listing.items.map(({ path, stamp }) => `${path}\0${stamp}`).join("\0"))
        : "unreadable";
      const isBlind = !listing || watchers.length < folders.length;
      signal.addEventListener("abort", stir);
      if (state !== seen) yield;
      seen = state;
      await sleep(isBlind ? POLL_MS.unwatched : POLL_MS.watched, undefined, { signal: stirred.signal }).catch(() => {});
      signal.removeEventListener("abort", stir);
      await sleep(SETTLE_MS, undefined, { signal }).catch(() => {});
    }
  } finally {
    for (const watcher of watchers) watcher.close();
  }
}

function tryWatch(folder: string, onChange: () => void): FSWatcher | undefined {
  try {
    return watch(folder, onChange).on("error", onChange);
  } catch {
    return undefined;
  }
}
