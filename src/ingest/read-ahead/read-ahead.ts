import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import { packedFormatOf, readerFor } from "../../readers/index.ts";
import type { Pipeline } from "../linker.ts";
import { hasSameStamp, type ListedFile } from "../listed-file.ts";
import type { Draft } from "../prepare-document.ts";
import type { Reply, Request } from "./messages.ts";

/** Fewer files are read sooner than a thread starts and warms up. */
const FEWEST_FILES = 100;
/** Enough to keep the thread busy through a long write. */
const FILES_AHEAD = 64;

/** Reads, scrubs, screens, splits and links the coming files in a second thread, while this one stores. */
export class ReadAhead {
  readonly #version: string;
  readonly #unsent: Iterator<Request, undefined>;
  readonly #drafts = new Map<string, Promise<Draft | undefined>>();
  readonly #unanswered: ((draft?: Draft) => void)[] = [];
  #thread: Worker | undefined;

  /** `files` are in the order in which they will be asked for. */
  constructor(files: readonly ListedFile[], pipeline: Pipeline) {
    const { version, screening, startThread } = pipeline;
    const { classifies } = screening.screen;
    const requests = files.flatMap((file) => requestFor(file, pipeline) ?? []);
    this.#version = version;
    this.#unsent = requests.values();
    if (requests.length < FEWEST_FILES || classifies === "everything" || availableParallelism() < 2) return;
    // A thread that dies costs only time: whatever it has not drafted is read here.
    this.#thread = startThread?.()
      .on("message", ({ draft }: Reply) => this.#unanswered.shift()?.(draft))
      .on("error", () => this.close())
      .on("exit", () => this.close());
    for (let sent = 0; sent < FILES_AHEAD; sent++) this.#sendNext();
  }

  /** Undefined when the caller must read the file itself. */
  async draftOf(path: string): Promise<Draft | undefined> {
    const coming = this.#drafts.get(path);
    if (this.#drafts.delete(path)) this.#sendNext();
    const draft = await coming;
    return draft?.columns.pipeline === this.#version ? draft : undefined;
  }

  close(): void {
    void this.#thread?.terminate();
    this.#thread = undefined;
    for (const answer of this.#unanswered.splice(0)) answer();
  }

  #sendNext(): void {
    const { value: request } = this.#unsent.next();
    if (!request || !this.#thread) return;
    this.#drafts.set(request.path, new Promise((resolve) => this.#unanswered.push(resolve)));
    this.#thread.postMessage(request);
  }
}

/** For a text file that may have changed. Earlier holds and releases are the main thread's to weigh. */
function requestFor(listed: ListedFile, pipeline: Pipeline): Request | undefined {
  const { path, file, capture } = listed.item;
  if (hasSameStamp(listed, pipeline) || listed.holds.length > 0) return undefined;
  if (!file || capture || packedFormatOf(path) || !readerFor(path)) return undefined;
  const stored = listed.known.find((document) => document.path === path && document.pipeline === pipeline.version);
  return { path, file, storedHash: stored?.content_hash, classifies: pipeline.screening.screen.classifies };
}
