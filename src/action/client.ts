import type { z } from "zod";
import type { ActionSpec } from "./action.ts";
import type { CallOptions } from "./dispatcher.ts";

/** A brain, local or remote, as one principal. The command line and MCP know nothing else of it. */
export interface Client {
  call(name: string, input: unknown, options?: CallOptions): Promise<Record<string, unknown>>;
}

export type InputOf<Spec extends ActionSpec> = z.input<Spec["input"]>;
export type OutputOf<Spec extends ActionSpec> = z.output<Spec["output"]>;

/** `client.call` with the action's types. */
export async function callAction<Input extends z.ZodObject, Output extends z.ZodObject>(
  client: Client,
  action: ActionSpec<string, Input, Output>,
  input: z.input<Input>,
  options?: CallOptions,
): Promise<z.output<Output>> {
  return action.output.parse(await client.call(action.name, input, options));
}

/** With this header, a token has at most the roles listed, and a person's acts as that person's agent. */
export const AGENT_ROLES_HEADER = "onrecord-agent-roles";
