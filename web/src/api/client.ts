import type { Api } from "../../../client/api.generated.d.ts";
import { labelOf } from "../lib/words.ts";
import type { BrowserSession } from "./session.generated.d.ts";

export type ActionName = keyof Api;
export type Input<Name extends ActionName> = Api[Name]["input"];
export type Output<Name extends ActionName> = Api[Name]["output"];
export type { Api, BrowserSession };

export class ApiError extends Error {
  readonly code: string;

  constructor({ code, message }: { code: string; message: string }) {
    super(forPeople(message));
    this.code = code;
  }
}

/** A form's user never chose the action or its fields, so only the problems are of use to them. */
function forPeople(message: string): string {
  const [, problems] = /^Invalid input to \w+: (.*)\. It takes [\w, ]+\.$/s.exec(message) ?? [];
  return problems ? `${problems.replace(/^[\w.]+(?=: )|^./, labelOf)}.` : message;
}

const UNREACHABLE = {
  code: "unreachable",
  message: "The server does not answer. Check your connection, and try again.",
};

export async function request(path: string, init: RequestInit & { accept?: string } = {}): Promise<Response> {
  // The server honours the session cookie only beside this header, which no other site can send.
  const headers = {
    "onrecord-app": "1",
    "content-type": "application/json",
    accept: init.accept ?? "application/json",
  };
  const response = await fetch(path, { ...init, headers }).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new ApiError(UNREACHABLE);
  });
  if (response.ok) return response;
  const reply: { error?: { code: string; message: string } } = await response.json().catch(() => ({}));
  throw new ApiError(reply.error ?? UNREACHABLE);
}

export async function call<Name extends ActionName>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Output<Name>> {
  return (await request(`/api/v1/${name}`, { method: "POST", body: JSON.stringify(input), signal })).json();
}

export async function sessionRequest(
  method: "GET" | "POST" | "DELETE",
  proof?: { token: string } | { link: string },
): Promise<BrowserSession> {
  return (await request("/auth/session", { method, body: proof && JSON.stringify(proof) })).json();
}
