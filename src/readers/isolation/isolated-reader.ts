import { type ChildProcess, fork } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Found } from "../extracted.ts";
import type { Reply, Request } from "./messages.ts";

const MOST_ATTEMPTS = 10;
type Batch = { found: Found[]; done: boolean } | { failure: string };

/** Unpacks files, one at a time, in a child process: a parser that hangs or runs out of memory costs one document. */
export class IsolatedReader {
  readonly #signal: AbortSignal | undefined;
  #child: ChildProcess | undefined;
  #parsing = "";
  #isBusy = false;

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  /** `content` is a file's bytes, or its place on disk. */
  async *unpack(path: string, content: string | Uint8Array): AsyncIterable<Found> {
    const scratch = await mkdtemp(join(tmpdir(), "onrecord-"));
    const avoid = new Map<string, string>();
    const seen = new Set<string>();
    const open: Request = { type: "open", path, content, scratch, avoid };
    try {
      for (let request: Request = open; ; ) {
        if (request === open) this.#parsing = path;
        const batch = await this.#ask(request);
        this.#signal?.throwIfAborted();
        if ("failure" in batch) {
          if (this.#parsing === path || avoid.has(this.#parsing) || avoid.size >= MOST_ATTEMPTS) {
            yield { kind: "skipped", path, reason: batch.failure };
            return;
          }
          avoid.set(this.#parsing, batch.failure);
          request = open;
          continue;
        }
        for (const found of batch.found) {
          const key = `${found.kind}:${found.path}`;
          if (!seen.has(key)) yield found;
          seen.add(key);
        }
        if (batch.done) return;
        request = { type: "next" };
      }
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  close(): void {
    // A parser in mid-run would not notice being let go.
    if (this.#isBusy) this.#child?.kill("SIGKILL");
    else if (this.#child?.connected) this.#child.disconnect();
    this.#child = undefined;
  }

  #ask(request: Request): Promise<Batch> {
    const seconds = Number(process.env.ONRECORD_READER_SECONDS) || 180;
    const megabytes = Number(process.env.ONRECORD_READER_MEMORY_MB) || 2048;
    if (!this.#child?.connected) this.#child = forkReader(megabytes);
    const child = this.#child;
    this.#isBusy = true;
    return new Promise((resolve) => {
      const settle = (batch: Batch): void => {
        clearTimeout(timer);
        child.off("message", receive).off("exit", crashed).off("error", crashed);
        this.#signal?.removeEventListener("abort", crashed);
        if ("failure" in batch) this.close();
        this.#isBusy = false;
        resolve(batch);
      };
      const receive = (reply: Reply): void => {
        if (reply.type === "found") settle(reply);
        else this.#parsing = reply.path;
      };
      const crashed = (): void =>
        settle({
          failure: `its parser crashed or needed over ${megabytes} MB; split it, or raise ONRECORD_READER_MEMORY_MB`,
        });
      const failure = `not read within ${seconds} seconds; split it, or raise ONRECORD_READER_SECONDS`;
      const timer = setTimeout(() => settle({ failure }), seconds * 1000);
      child.on("message", receive).on("exit", crashed).on("error", crashed);
      this.#signal?.addEventListener("abort", crashed);
      child.send(request, () => {});
    });
  }
}

function forkReader(megabytes: number): ChildProcess {
  const fromSource = import.meta.url.endsWith(".ts");
  const loader = fromSource ? ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href] : [];
  return fork(fileURLToPath(new URL(fromSource ? "reader-process.ts" : "reader-process.js", import.meta.url)), {
    execArgv: [`--max-old-space-size=${megabytes}`, ...loader],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    // Its own process group keeps Ctrl-C from looking like a crash.
    detached: process.platform !== "win32",
  }).on("error", () => {});
}
