import { LOCAL_USER } from "./access/index.ts";
import type { CallOptions, InputOf, OutputOf } from "./action/index.ts";
import { type ACTIONS, type BrainOptions, composeBrain } from "./root/index.ts";

export { type ErrorCode, OnrecordError } from "./text/errors.ts";
export type { BrainOptions };

type AnyAction = (typeof ACTIONS)[number];
export type ActionName = AnyAction["name"];
export type ActionInput<Name extends ActionName> = InputOf<Extract<AnyAction, { name: Name }>>;
export type ActionOutput<Name extends ActionName> = OutputOf<Extract<AnyAction, { name: Name }>>;

export interface LocalBrain {
  /** Runs an action as the local user. A failure that you can act on is an `OnrecordError`. */
  call<Name extends ActionName>(
    name: Name,
    input: ActionInput<Name>,
    options?: Pick<CallOptions, "signal" | "progress">,
  ): Promise<ActionOutput<Name>>;
  close(): Promise<void>;
}

/** Opens the brain in `ONRECORD_HOME`, creating it on first use. */
export async function openBrain(options: BrainOptions = {}): Promise<LocalBrain> {
  const brain = await composeBrain(options);
  // The dispatcher parses every output with its action's schema, which is what makes this signature true.
  function call<Name extends ActionName>(
    name: Name,
    input: ActionInput<Name>,
    options?: CallOptions,
  ): Promise<ActionOutput<Name>>;
  function call(name: string, input: unknown, callOptions?: CallOptions): Promise<unknown> {
    return brain.dispatch(LOCAL_USER, name, input, callOptions);
  }
  return { call, close: brain.close };
}
