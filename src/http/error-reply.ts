import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type ErrorCode, OnrecordError } from "../text/errors.ts";
import { Busy } from "../text/work-limit.ts";
import type { HttpContext } from "./context.ts";

export const STATUS_OF: Record<ErrorCode, ContentfulStatusCode> = {
  invalid_input: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
};

/** An unexpected failure's details stay in the log, where the request id finds them. */
export function errorReply(c: HttpContext, error: unknown): Response {
  const { code, message } =
    error instanceof OnrecordError
      ? error
      : new OnrecordError("internal", `The server failed. Give its admin the request id ${c.get("requestId")}.`);
  if (error instanceof Busy) c.header("Retry-After", "1");
  return c.json({ error: { code, message } }, STATUS_OF[code]);
}
