import { Hono } from "hono";
import type { Dispatch } from "../action/index.ts";
import { OnrecordError } from "../text/errors.ts";
import type { HttpContext, HttpEnv, ServerParts } from "./context.ts";
import { LARGEST_BODY_BYTES, limitBody, limitRate } from "./guards.ts";
import { readJson } from "./read-json.ts";

/** `POST /webhooks/SOURCE`: an import into that one source, under its own token, which is good for nothing else. */
export function webhookRoutes(
  { brain }: ServerParts,
  dispatch: Dispatch,
  fail: (c: HttpContext, error: unknown) => Response,
): Hono<HttpEnv> {
  return new Hono<HttpEnv>().post(
    "/webhooks/:source",
    async (c, next) => {
      const [, token = ""] = /^Bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "") ?? [];
      const { credential, action } = await brain.admitPush(c.req.param("source"), token);
      c.set("credential", credential);
      c.set("action", action);
      await next();
    },
    limitRate(brain.settings),
    limitBody(LARGEST_BODY_BYTES),
    async (c) => {
      const body = await readJson(c);
      if (typeof body !== "object" || body === null || Array.isArray(body)) {
        throw new OnrecordError("invalid_input", "The body is not an object. Send one capture, as a JSON object.");
      }
      const input = { ...body, source: c.req.param("source") };
      const options = { via: "http", requestId: c.get("requestId"), signal: c.req.raw.signal } as const;
      return dispatch(c.get("credential").principal, c.get("action") ?? "", input, options).then(
        (receipt) => c.json(receipt),
        (error: unknown) => fail(c, error),
      );
    },
  );
}
