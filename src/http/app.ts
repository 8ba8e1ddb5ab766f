import { Hono } from "hono";
import { every } from "hono/combine";
import { requestId } from "hono/request-id";
import type { Dispatch } from "../action/index.ts";
import { ACTIONS, withPageLinks } from "../root/index.ts";
import { OnrecordError, RestartNeeded } from "../text/errors.ts";
import { createAdmission } from "./admission.ts";
import { authenticate } from "./auth/authenticate.ts";
import { authRoutes } from "./auth/routes.ts";
import { sessionRoutes } from "./auth/session-routes.ts";
import { type HttpContext, type HttpEnv, originOf, type ServerParts } from "./context.ts";
import { errorReply } from "./error-reply.ts";
import { checkHostAndOrigin, limitActionBody, limitRate } from "./guards.ts";
import { serveMcpRequest } from "./mcp-route.ts";
import { createObserver, knownAction } from "./observe.ts";
import { openApiDocument } from "./openapi.ts";
import { readJson } from "./read-json.ts";
import { refusalAuditor } from "./refusals.ts";
import { slackEventRoutes } from "./slack-events.ts";
import { streamOrJson } from "./stream-reply.ts";
import { securityHeaders } from "./web/security-headers.ts";
import { webRoutes } from "./web/web-routes.ts";
import { webhookRoutes } from "./webhooks.ts";

export function createApp(parts: ServerParts): Hono<HttpEnv> {
  const { brain, config, log } = parts;
  const admission = createAdmission(parts);
  const observer = createObserver(parts, admission);
  const auditRefusal = refusalAuditor(brain.audit);
  const signedIn = every(authenticate(parts), limitRate(brain.settings), limitActionBody());
  const dispatchFor = (c: HttpContext): Dispatch => withPageLinks(observer.dispatch, originOf(c, config));
  let openApi: object | undefined;
  const fail = (c: HttpContext, err: unknown): Response => {
    if (!(err instanceof OnrecordError) && !c.req.raw.signal.aborted)
      log.error({ request_id: c.get("requestId"), err }, "request failed");
    return errorReply(c, err);
  };

  const app = new Hono<HttpEnv>();
  app.use(requestId({ limitLength: 64 }), observer.requests, securityHeaders());
  app.use(async (c, next) => {
    c.set("action", knownAction(/^\/api\/v1\/(\w+)$/.exec(c.req.path)?.[1]));
    await next();
    if (!(c.res.ok && c.req.path.startsWith("/assets/"))) c.header("Cache-Control", "no-store");
  });
  app.use(admission.requests, checkHostAndOrigin(config));

  app.get("/openapi.json", (c) => {
    openApi ??= openApiDocument(ACTIONS);
    return c.json(openApi);
  });
  app.get("/healthz", async (c) => {
    try {
      await brain.checkHealth();
      return c.json({ status: "ok" });
    } catch (err) {
      if (err instanceof RestartNeeded) return errorReply(c, err);
      log.error({ err }, "database unreachable");
      return errorReply(c, new OnrecordError("unavailable", "The database does not answer. See the server's log."));
    }
  });
  app.get("/metrics", signedIn, async (c) =>
    c.body(await observer.registry.metrics(), 200, { "Content-Type": observer.registry.contentType }),
  );
  app.route("/", authRoutes(parts, auditRefusal));
  app.route("/", sessionRoutes(parts));
  app.route("/", webhookRoutes(parts, observer.dispatch, fail));
  app.route("/", slackEventRoutes(parts));
  app.all("/mcp", signedIn, (c) => serveMcpRequest(c, dispatchFor(c), log));

  app.on(["GET", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "QUERY"], "/api/v1/:action", (c) =>
    c.json({ error: { code: "invalid_input", message: "Actions are called with POST." } }, 405, { Allow: "POST" }),
  );
  app.post("/api/v1/:action", signedIn, async (c) => {
    const input = await readJson(c);
    const { principal } = c.get("credential");
    const origin = { via: "http", requestId: c.get("requestId") } as const;
    // Failures past this point are the dispatcher's to audit.
    return streamOrJson(
      c,
      (options) => dispatchFor(c)(principal, c.req.param("action"), input, { ...origin, ...options }),
      (error) => fail(c, error),
    );
  });

  app.route("/", webRoutes());
  app.notFound((c) =>
    errorReply(c, new OnrecordError("not_found", "There is nothing at this address. See /openapi.json.")),
  );
  app.onError(async (error, c) => {
    if (!c.req.path.startsWith("/.well-known/")) await auditRefusal(c, error);
    return fail(c, error);
  });
  return app;
}
