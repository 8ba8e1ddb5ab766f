import { Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { z } from "zod";
import { OnrecordError } from "../../text/errors.ts";
import { MINUTE_MS, timestamp } from "../../text/time.ts";
import { type HttpEnv, originOf, type ServerParts } from "../context.ts";
import { limitBody } from "../guards.ts";
import type { AuditRefusal } from "../refusals.ts";
import { admit, RESOURCE_METADATA_PATH } from "./authenticate.ts";
import type { Provider } from "./provider.ts";

const FLOW_COOKIE = "onrecord_sign_in";
const base64url = z.string().regex(/^[\w-]{43}$/);

/** Where `onrecord login` listens on the person's own machine, and the PKCE challenge that only it can answer. */
const terminalSchema = z.object({ port: z.coerce.number().int().min(1024).max(65_535), challenge: base64url });
const flowSchema = terminalSchema.extend({ state: z.string(), nonce: z.string(), verifier: z.string() });
const redeemSchema = z.object({ code: base64url, verifier: base64url });

/** Sign-in for people, and discovery for OAuth clients. A flow's state rides in a cookie, so any server can finish it. */
export function authRoutes(parts: ServerParts, auditRefusal: AuditRefusal): Hono<HttpEnv> {
  const { brain, config } = parts;
  const requireProvider = (): Provider => {
    if (parts.provider) return parts.provider;
    throw new OnrecordError(
      "not_found",
      "This server has no sign-in provider. Ask an admin for a token, and use `onrecord login --token`.",
    );
  };
  const routes = new Hono<HttpEnv>();

  routes.on("GET", [RESOURCE_METADATA_PATH, `${RESOURCE_METADATA_PATH}/mcp`], (c) => {
    const { issuer, scopes } = requireProvider().config;
    return c.json({
      resource: `${originOf(c, config)}/mcp`,
      resource_name: "Onrecord",
      authorization_servers: [issuer],
      scopes_supported: scopes.split(" "),
      bearer_methods_supported: ["header"],
    });
  });

  routes.get("/auth/login", async (c) => {
    const provider = requireProvider();
    const terminal = terminalSchema.safeParse(c.req.query());
    if (!terminal.success) throw new OnrecordError("invalid_input", "Start the sign-in with `onrecord login`.");
    const origin = originOf(c, config);
    const { url, checks } = await provider.beginSignIn(`${origin}/auth/callback`);
    const cookie = {
      path: "/auth",
      httpOnly: true,
      sameSite: "Lax",
      secure: origin.startsWith("https:"),
      maxAge: 600,
    } as const;
    setCookie(
      c,
      FLOW_COOKIE,
      new URLSearchParams({ ...checks, ...terminal.data, port: String(terminal.data.port) }).toString(),
      cookie,
    );
    return c.redirect(url);
  });

  routes.get("/auth/callback", async (c) => {
    const provider = requireProvider();
    const flow = flowSchema.safeParse(Object.fromEntries(new URLSearchParams(getCookie(c, FLOW_COOKIE))));
    if (!flow.success) throw new OnrecordError("invalid_input", "This sign-in has lapsed. Run `onrecord login` again.");
    deleteCookie(c, FLOW_COOKIE, { path: "/auth" });
    const terminal = new URL(`http://127.0.0.1:${flow.data.port}/`);
    terminal.searchParams.set("challenge", flow.data.challenge);
    try {
      const callback = new URL(`/auth/callback${new URL(c.req.url).search}`, originOf(c, config));
      const person = await admit(parts, provider, await provider.finishSignIn(callback, flow.data));
      terminal.searchParams.set("code", await brain.tokens.issueCode(person.name, flow.data.challenge));
    } catch (error) {
      if (!(error instanceof OnrecordError)) throw error;
      await auditRefusal(c, error);
      terminal.searchParams.set("error", error.message);
    }
    return c.redirect(terminal.href);
  });

  routes.post("/auth/token", limitBody(1024), async (c) => {
    const body = redeemSchema.safeParse(await c.req.json().catch(() => undefined));
    if (!body.success) throw new OnrecordError("invalid_input", "Send the sign-in's code and verifier as JSON.");
    const principal = await brain.tokens.redeemCode(body.data.code, body.data.verifier);
    const expiresAt = timestamp((await brain.settings.read()).session_hours * 60 * MINUTE_MS);
    const { id, token } = await brain.tokens.issue({
      kind: "session",
      principal,
      roles: null,
      createdBy: principal,
      expiresAt,
    });
    brain.audit.record({
      principal,
      action: "sign_in",
      allowed: true,
      outcome: "ok",
      via: "http",
      requestId: c.get("requestId"),
      details: { id },
    });
    await brain.audit.flush();
    return c.json({ token, id, expires_at: expiresAt });
  });

  return routes;
}
