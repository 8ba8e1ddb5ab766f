import type { z } from "zod";
import { LOCAL_USER } from "../access/index.ts";
import { type ActionSpec, type CallOptions, type Client, callAction } from "../action/index.ts";
import { scrubSecrets } from "../privacy/index.ts";
import { type Brain, type BrainOptions, composeBrain } from "../root/index.ts";
import type { Supervision } from "../text/progress.ts";
import { ProgressBar } from "./progress-bar.ts";
import { remoteClient } from "./remote/remote-client.ts";
import { resolveTarget, type Target, tokenFor } from "./remote/target.ts";
import { printable } from "./terminal.ts";

/** One run of the command line: its brain, its output and its exit status. */
export class Session implements Client {
  json = false;
  brainFlag: string | undefined;
  exitCode = 0;
  readonly signal: AbortSignal;
  /** For long work that runs in this process. */
  readonly supervision: Supervision;
  /** How a brain that this command opens reports to the terminal. */
  readonly listeners: BrainOptions = {
    onWarning: (message) => this.notice(message),
    onDownload: ({ model, receivedBytes, totalBytes }) =>
      this.#bar.update({
        step: `Downloading ${model}`,
        done: receivedBytes,
        total: totalBytes ?? Infinity,
        unit: "bytes",
      }),
  };
  readonly #bar = new ProgressBar(process.stderr);
  readonly #noticesGiven = new Set<string>();
  #brain: Promise<Brain> | undefined;
  #env = process.env;

  constructor(signal: AbortSignal) {
    this.signal = signal;
    this.supervision = { signal, progress: (update) => this.#bar.update(update) };
  }

  target(): Target {
    return resolveTarget(this.brainFlag, process.env);
  }

  /** A second model process could not load in time to help with one question, so the first gets its threads. */
  expectOneQuestion(): void {
    this.#env = { ONRECORD_MODEL_PROCESSES: "1", ...process.env };
  }

  /** The brain on this machine, opened on first use so that help and usage errors touch nothing. */
  brain(options: BrainOptions = {}): Promise<Brain> {
    this.#brain ??= composeBrain({ env: this.#env, ...this.listeners, ...options });
    return this.#brain;
  }

  async call(name: string, input: unknown, { onEvent }: CallOptions = {}): Promise<Record<string, unknown>> {
    const target = this.target();
    const { server } = target;
    if (server)
      return remoteClient(server, () => tokenFor(server, target, process.env)).call(name, input, {
        signal: this.signal,
        onEvent,
      });
    const { dispatch } = await this.brain();
    return dispatch(LOCAL_USER, name, input, {
      via: "cli",
      onEvent,
      ...this.supervision,
    });
  }

  run<Input extends z.ZodObject, Output extends z.ZodObject>(
    action: ActionSpec<string, Input, Output>,
    input: z.input<Input>,
    onEvent?: CallOptions["onEvent"],
  ): Promise<z.output<Output>> {
    return callAction(this, action, input, { onEvent });
  }

  /** Prints the command's result: as JSON under --json, otherwise as `render` gives it. */
  print<Output>(output: Output, render: (output: Output) => string): void {
    this.#bar.clear();
    process.stdout.write(`${this.json ? JSON.stringify(output) : render(output)}\n`);
  }

  /** Says something on standard error, once. */
  notice(message: string): void {
    if (this.#noticesGiven.has(message)) return;
    this.#noticesGiven.add(message);
    this.#bar.clear();
    process.stderr.write(`${printable(scrubSecrets(message))}\n`);
  }

  async close(): Promise<void> {
    this.#bar.clear();
    const brain = await this.#brain?.catch(() => undefined);
    await brain?.close();
  }
}
