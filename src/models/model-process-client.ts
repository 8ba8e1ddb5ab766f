import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { Socket } from "node:net";
import { fileURLToPath, pathToFileURL } from "node:url";
import { messageOf, OnrecordError } from "../text/errors.ts";
import type { LocalSettings } from "./local/local-settings.ts";
import type { Output, Outputs, Reply, Request, Task } from "./local/messages.ts";
import type { DownloadProgress } from "./types.ts";

interface Call {
  resolve(outputs: Output[]): void;
  reject(reason: unknown): void;
}

const IS_OUTPUT_OF: { [Kind in keyof Outputs]: (output: Output) => output is Outputs[Kind] } = {
  embedder: (output) => output instanceof Float32Array,
  reranker: (output) => typeof output === "number",
  extractor: (output) => typeof output === "object" && "margin" in output,
};

const EXIT_GRACE_MS = 3000;

/** Runs local models in one child process, which starts on first use and again after a crash. */
export class ModelProcessClient {
  readonly #settings: LocalSettings;
  readonly #onDownload: ((progress: DownloadProgress) => void) | undefined;
  readonly #calls = new Map<number, Call>();
  #child: ChildProcess | undefined;
  #nextId = 0;
  #closed = false;

  constructor(settings: LocalSettings, onDownload: ((progress: DownloadProgress) => void) | undefined) {
    this.#settings = settings;
    this.#onDownload = onDownload;
  }

  async run<Kind extends keyof Outputs>(
    task: Task & { kind: Kind },
    signal: AbortSignal | undefined,
  ): Promise<Outputs[Kind][]> {
    signal?.throwIfAborted();
    if (this.#closed) throw closedError();
    if (task.texts.length === 0) return [];
    const id = this.#nextId++;
    const cancel = (): void => {
      this.#calls.get(id)?.reject(signal?.reason);
      this.#send({ type: "cancel", id });
    };
    signal?.addEventListener("abort", cancel);
    try {
      const outputs = await new Promise<Output[]>((resolve, reject) => {
        this.#calls.set(id, { resolve, reject });
        this.#child ??= this.#start();
        keepParentAlive(this.#child, true);
        this.#send({ type: "run", id, task, settings: this.#settings });
      });
      const isOutput: (output: Output) => output is Outputs[Kind] = IS_OUTPUT_OF[task.kind];
      if (!outputs.every(isOutput)) throw new Error(`The model process sent something other than ${task.kind} output`);
      return outputs;
    } finally {
      signal?.removeEventListener("abort", cancel);
      this.#calls.delete(id);
      if (this.#child && this.#calls.size === 0) keepParentAlive(this.#child, false);
    }
  }

  /** Calls in flight are rejected. Resolves once the child has gone. */
  async close(): Promise<void> {
    this.#closed = true;
    const child = this.#child;
    if (!child) return;
    this.#abandon(child, closedError());
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    const exited = new Promise((resolve) => child.once("exit", resolve));
    const impatience = setTimeout(() => child.kill("SIGKILL"), EXIT_GRACE_MS);
    child.ref();
    if (child.connected) child.disconnect();
    await exited;
    clearTimeout(impatience);
  }

  #start(): ChildProcess {
    const child = forkModelProcess();
    let errorOutput = "";
    child.stderr?.on("data", (chunk) => {
      errorOutput = `${errorOutput}${chunk}`.slice(-4000);
    });
    child.on("message", (reply: Reply) => this.#receive(reply));
    child.on("error", (error) => this.#abandon(child, crashError(messageOf(error))));
    child.on("close", (code, signal) => {
      const reason = errorOutput.match(/^\w*Error\b.*$/m)?.[0];
      this.#abandon(child, crashError([signal ?? `exit status ${code}`, reason].filter(Boolean).join(", ")));
    });
    return child;
  }

  #send(request: Request): void {
    // Sending fails only when the child has died, which its "close" event reports with the reason.
    this.#child?.send(request, () => {});
  }

  #receive(reply: Reply): void {
    if (reply.type === "progress") this.#onDownload?.(reply.progress);
    else if (reply.type === "done") this.#calls.get(reply.id)?.resolve(reply.outputs);
    else this.#calls.get(reply.id)?.reject(new OnrecordError("unavailable", reply.message));
  }

  #abandon(child: ChildProcess, reason: OnrecordError): void {
    if (this.#child !== child) return;
    this.#child = undefined;
    for (const call of this.#calls.values()) call.reject(reason);
  }
}

function forkModelProcess(): ChildProcess {
  const fromSource = import.meta.url.endsWith(".ts");
  const entry = new URL(fromSource ? "model-process.ts" : "model-process.js", import.meta.url);
  return fork(fileURLToPath(entry), {
    execArgv: fromSource ? ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href] : [],
    serialization: "advanced",
    // The parent's stdout may be carrying MCP.
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    // Its own process group keeps Ctrl-C away even while it starts. On Windows this would open a console.
    detached: process.platform !== "win32",
  });
}

function keepParentAlive(child: ChildProcess, alive: boolean): void {
  for (const handle of [child, child.channel, child.stderr instanceof Socket ? child.stderr : undefined]) {
    if (alive) handle?.ref();
    else handle?.unref();
  }
}

function closedError(): OnrecordError {
  return new OnrecordError("unavailable", "The local models have been shut down.");
}

function crashError(reason: string): OnrecordError {
  return new OnrecordError(
    "unavailable",
    `The process that runs the local models stopped (${reason}). Try again; if it keeps stopping, check free memory.`,
  );
}
