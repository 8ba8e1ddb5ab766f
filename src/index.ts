// The library. Every later release keeps what this file exports, so its types name nothing internal.
import type { Api } from "../client/api.generated.d.ts";
import { LOCAL_USER } from "./access/index.ts";
import { composeBrain } from "./root/index.ts";
import type { Progress } from "./text/progress.ts";

export { type ErrorCode, OnrecordError } from "./text/errors.ts";

export type ActionName = keyof Api;
export type ActionInput<Name extends ActionName> = Api[Name]["input"];
export type ActionOutput<Name extends ActionName> = Api[Name]["output"];

export interface BrainOptions {
  /** Stands in for the whole of `process.env`: `ONRECORD_HOME` and the other variables are read here. */
  env?: Record<string, string | undefined>;
  /** Hears how far the download of a model has come. */
  onDownload?: (progress: { model: string; receivedBytes: number; totalBytes: number | undefined }) => void;
  /** Hears of faults that fail no call. By default they go to standard error. */
  onWarning?: (message: string) => void;
}

export interface CallOptions {
  /** Stops the call. What it had stored is kept. */
  signal?: AbortSignal;
  progress?: (update: Progress) => void;
}

export interface LocalBrain {
  /** Runs an action as the local user. A failure that you can act on is an `OnrecordError`. */
  call<Name extends ActionName>(
    name: Name,
    input: ActionInput<Name>,
    options?: CallOptions,
  ): Promise<ActionOutput<Name>>;
  /** Writes out the audit log, and releases the database and the models. */
  close(): Promise<void>;
}

/** Opens the brain in `ONRECORD_HOME`, creating it on first use. */
export async function openBrain({ env, onDownload, onWarning }: BrainOptions = {}): Promise<LocalBrain> {
  const brain = await composeBrain({ env, onDownload, onWarning });
  // The dispatcher parses every output with the schema that `Api` is generated from, which makes this signature true.
  function call<Name extends ActionName>(
    name: Name,
    input: ActionInput<Name>,
    options?: CallOptions,
  ): Promise<ActionOutput<Name>>;
  function call(name: string, input: unknown, { signal, progress }: CallOptions = {}): Promise<unknown> {
    return brain.dispatch(LOCAL_USER, name, input, { signal, progress });
  }
  return { call, close: brain.close };
}
