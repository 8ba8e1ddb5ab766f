import { RefusedToken } from "../access/index.ts";
import type { AuditLog } from "../events/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { Busy } from "../text/work-limit.ts";
import type { HttpContext } from "./context.ts";
import { RateLimiter } from "./rate-limiter.ts";

/** Refusals cost their sender nothing, so past this they reach only the request log and cannot fill the database. */
const AUDITED_PER_MINUTE = 120;

export type AuditRefusal = (c: HttpContext, error: unknown) => Promise<void>;

/** Audits what is turned away before it reaches the dispatcher, which audits the rest. */
export function refusalAuditor(audit: AuditLog): AuditRefusal {
  const limiter = new RateLimiter();
  return async (c, error) => {
    // An overloaded server must not answer each refusal with a write.
    if (!(error instanceof OnrecordError) || error instanceof Busy) return;
    const principal =
      error instanceof RefusedToken ? error.principal : (c.get("credential")?.principal.name ?? "(anonymous)");
    if (limiter.take(principal, AUDITED_PER_MINUTE) > 0) return;
    audit.record({
      principal,
      action: c.get("action") ?? (c.req.path.startsWith("/auth/") ? "sign_in" : "(request)"),
      allowed: false,
      outcome: error.code,
      via: c.req.path === "/mcp" ? "mcp" : "http",
      requestId: c.get("requestId"),
      details: {},
    });
    await audit.flush();
  };
}
