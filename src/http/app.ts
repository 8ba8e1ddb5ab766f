import { Hono } from "hono";
import { every } from "hono/combine";
import { requestId } from "hono/request-id";
import { secureHeaders } from "hono/secure-headers";
import { ACTIONS } from "../root/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { VERSION } from "../text/version.ts";
import { authenticate } from "./auth/authenticate.ts";
import { authRoutes } from "./auth/routes.ts";
import type { HttpContext, HttpEnv, ServerParts } from "./context.ts";
import { errorReply } from "./error-reply.ts";
import { checkHostAndOrigin, LARGEST_BODY_BYTES, limitBody, limitRate } from "./guards.ts";
import { serveMcpRequest } from "./mcp-route.ts";
import { createObserver, knownAction } from "./observe.ts";
import { openApiDocument } from "./openapi.ts";
import { readJson } from "./read-json.ts";
import { refusalAuditor } from "./refusals.ts";
import { webhookRoutes } from "./webhooks.ts";

export function createApp(parts: ServerParts): Hono<HttpEnv> {
  const { brain, config, log } = parts;
  const observer = createObserver(parts);
  const auditRefusal = refusalAuditor(brain.audit);
  const signedIn = every(authenticate(parts), limitRate(brain.settings), limitBody(LARGEST_BODY_BYTES));
  const openApi = openApiDocument(ACTIONS);
  const fail = (c: HttpContext, err: unknown): Response => {
    if (!(err instanceof OnrecordError) && !c.req.raw.signal.aborted)
      log.error({ request_id: c.get("requestId"), err }, "request failed");
    return errorReply(c, err);
  };

  const app = new Hono<HttpEnv>();
  app.use(requestId({ limitLength: 64 }), observer.requests, secureHeaders({ strictTransportSecurity: false }));
  app.use(async (c, next) => {
    c.set("action", knownAction(/^\/api\/v1\/(\w+)$/.exec(c.req.path)?.[1]));
    await next();
    c.header("Cache-Control", "no-store");
  });
  app.use(checkHostAndOrigin(config));

  app.get("/", (c) => c.json({ name: "Onrecord", version: VERSION, mcp: "/mcp", openapi: "/openapi.json" }));
  app.get("/openapi.json", (c) => c.json(openApi));
  app.get("/healthz", async (c) => {
    try {
      await brain.settings.read();
      return c.json({ status: "ok" });
    } catch (err) {
      log.error({ err }, "database unreachable");
      return errorReply(c, new OnrecordError("unavailable", "The database does not answer. See the server's log."));
    }
  });
  app.get("/metrics", signedIn, async (c) =>
    c.body(await observer.registry.metrics(), 200, { "Content-Type": observer.registry.contentType }),
  );
  app.route("/", authRoutes(parts, auditRefusal));
  app.route("/", webhookRoutes(parts, observer.dispatch, fail));
  app.all("/mcp", signedIn, (c) => serveMcpRequest(c, observer.dispatch, log));

  app.on(["GET", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "QUERY"], "/api/v1/:action", (c) =>
    c.json({ error: { code: "invalid_input", message: "Actions are called with POST." } }, 405, { Allow: "POST" }),
  );
  app.post("/api/v1/:action", signedIn, async (c) => {
    const input = await readJson(c);
    const options = { via: "http", requestId: c.get("requestId"), signal: c.req.raw.signal } as const;
    // Failures past this point are the dispatcher's to audit.
    return observer.dispatch(c.get("credential").principal, c.req.param("action"), input, options).then(
      (output) => c.json(output),
      (error: unknown) => fail(c, error),
    );
  });

  app.notFound((c) =>
    errorReply(c, new OnrecordError("not_found", "There is nothing at this address. See /openapi.json.")),
  );
  app.onError(async (error, c) => {
    if (!c.req.path.startsWith("/.well-known/")) await auditRefusal(c, error);
    return fail(c, error);
  });
  return app;
}
