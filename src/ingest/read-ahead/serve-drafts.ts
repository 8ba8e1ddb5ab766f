import { on } from "node:events";
import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import type { MessagePort } from "node:worker_threads";
import { type Classifier, loadScreen } from "../../privacy/index.ts";
import { type Linker, pipelineOf } from "../linker.ts";
import { type Draft, draftDocument } from "../prepare-document.ts";
import { readText } from "../read-file.ts";
import { screenDocument } from "../screen-document.ts";
import type { Reply, Request } from "./messages.ts";

/** Bounds the memory of the drafts that wait to be stored. */
const LARGEST_BYTES = 512 * 1024;
const NEVER_ABORTED = new AbortController().signal;

const leaveToMainThread = (): Promise<never> => Promise.reject(new Error("Only the main thread can do this."));
const ABSENT_CLASSIFIER: Classifier = { name: "absent", onFailure: "fail", classify: leaveToMainThread };

/**
 * The reading thread's work. It drafts only the plain case: a file that fails, that the screen would hold in part, or
 * that a classifier must see is left to the main thread, which reads it from the start.
 */
export async function serveDrafts(port: MessagePort, linkers: readonly Linker[]): Promise<void> {
  const requests: AsyncIterable<Request[]> = on(port, "message");
  for await (const [request] of requests) {
    const reply: Reply = { draft: request && (await draftOf(request, linkers).catch(() => undefined)) };
    port.postMessage(reply);
  }
}

async function draftOf(
  { path, file, storedHash, classifies }: Request,
  linkers: readonly Linker[],
): Promise<Draft | undefined> {
  const read = await readText(path, async () => readSmallFile(file));
  if (read.hash === storedHash) return undefined;
  const { Screen } = await loadScreen();
  const screen = new Screen(classifies === "nothing" ? undefined : ABSENT_CLASSIFIER, classifies === "everything");
  const screening = { screen, sanitizes: false, seal: leaveToMainThread };
  const { allowed, held } = await screenDocument(read, screening, [], NEVER_ABORTED);
  return allowed && held.length === 0 ? draftDocument(allowed, pipelineOf(linkers, screening)) : undefined;
}

function readSmallFile(file: string): Uint8Array {
  // The file may have been swapped for a link or a pipe since it was listed.
  const descriptor = openSync(file, constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0));
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || stats.size > LARGEST_BYTES) throw new Error("Not a small file.");
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
