import { createHash, randomBytes } from "node:crypto";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import Provider from "oidc-provider";
import { startHttpServer } from "./fake-http-server.ts";

export const AGENT_REDIRECT = "http://127.0.0.1:1/callback";

/** A real OpenID provider on loopback. `accounts` maps each login to its claims, and may be changed as a test goes. */
export async function startOidcProvider(serverUrl, accounts) {
  const { url: issuer, server } = await startHttpServer();
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });
  const provider = new Provider(issuer, {
    jwks: { keys: [{ ...(await exportJWK(privateKey)), kid: "one" }] },
    cookies: { keys: ["test"] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    clients: [
      { client_id: "onrecord", client_secret: "shh", redirect_uris: [`${serverUrl}/auth/callback`] },
      {
        client_id: "agent",
        token_endpoint_auth_method: "none",
        application_type: "native",
        redirect_uris: [AGENT_REDIRECT],
      },
    ],
    claims: { email: ["email", "email_verified"], profile: ["groups"] },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
    extraTokenClaims: (_context, token) => accounts[token.accountId],
    features: {
      resourceIndicators: {
        getResourceServerInfo: (_context, audience) => ({ audience, scope: "email profile", accessTokenFormat: "jwt" }),
      },
    },
  });
  server.on("request", provider.callback());

  return {
    issuer,
    env: {
      ONRECORD_OIDC_ISSUER: issuer,
      ONRECORD_OIDC_CLIENT_ID: "onrecord",
      ONRECORD_OIDC_CLIENT_SECRET: "shh",
      ONRECORD_OIDC_DOMAINS: "example.com",
      ONRECORD_OIDC_ROLES: "it=admin",
    },
    /** A token that the provider's key signed, with whatever claims a test needs. */
    sign: (claims, key = privateKey) =>
      new SignJWT({ iss: issuer, ...claims }).setProtectedHeader({ alg: "RS256", kid: "one" }).sign(key),
  };
}

/** Follows redirects and fills in the provider's forms as a browser would. Returns the address it ends at. */
export async function browse(start, login, stopAt = () => false, request = fetch) {
  const cookies = new Map();
  let [url, body] = [start, undefined];
  while (!stopAt(url)) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response = await request(url, { method: body ? "POST" : "GET", body, headers, redirect: "manual" });
    for (const [pair] of response.headers.getSetCookie().map((cookie) => cookie.split(";")))
      cookies.set(pair.split("=")[0], pair);
    const [, prompt] = /name="prompt" value="(\w+)"/.exec(await response.text()) ?? [];
    const location = response.headers.get("location");
    if (!location && !prompt) break;
    [url, body] = location
      ? [new URL(location, url).href, undefined]
      : [url, new URLSearchParams({ prompt, login, password: "x" })];
  }
  return new URL(url);
}

export function pkcePair() {
  const verifier = randomBytes(32).toString("base64url");
  return { verifier, challenge: createHash("sha256").update(verifier).digest("base64url") };
}
