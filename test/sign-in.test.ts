import { auth } from "@modelcontextprotocol/client";
import { generateKeyPair } from "jose";
import { expect, test } from "vitest";
import { newBrain, person } from "./support/brain.ts";
import { AGENT_REDIRECT, browse, pkcePair, startOidcProvider } from "./support/oidc-provider.ts";
import { freePort } from "./support/postgres-server.ts";
import { mcpOverHttp, serve } from "./support/server.ts";

const account = (email, groups = []) => ({ email, email_verified: true, groups });

async function company(accounts) {
  const brain = await newBrain();
  await brain.add({ "plan.md": "The budget is nine." }, { name: "finance", audience: ["group:finance"] });
  const port = await freePort();
  const provider = await startOidcProvider(`http://127.0.0.1:${port}`, accounts);
  const { url, post } = await serve(brain, provider.env, port);
  const redeem = async (body) =>
    (await fetch(`${url}/auth/token`, { method: "POST", body: JSON.stringify(body) })).json();

  async function begin(login) {
    const { verifier, challenge } = pkcePair();
    const back = await browse(`${url}/auth/login?port=1024&challenge=${challenge}`, login, (next) =>
      next.includes(":1024/"),
    );
    return { verifier, ...Object.fromEntries(back.searchParams) };
  }
  async function signIn(login) {
    const flow = await begin(login);
    return flow.error ? flow : redeem(flow);
  }
  const whoami = async (token) => (await post(token, "whoami")).body;
  return { brain, url, post, provider, begin, redeem, signIn, whoami };
}

test("claims map to a principal, groups and roles, beside those managed locally", async () => {
  const accounts = { u1: account("Ada@Example.com", ["finance", "it"]) };
  const { brain, signIn, whoami } = await company(accounts);
  await brain.call("person_create", { name: "ADA@example.com", roles: ["reviewer"], groups: ["choir"] });
  const { token } = await signIn("u1");
  expect(await whoami(token)).toMatchObject({
    principal: "ada@example.com",
    kind: "person",
    roles: ["reader", "writer", "reviewer", "admin"],
    groups: ["choir", "finance", "it"],
  });

  accounts.u1 = account("ada.new@example.com");
  await signIn("u1");
  expect(await whoami(token)).toMatchObject({
    principal: "ada@example.com",
    roles: ["reader", "writer", "reviewer"],
    groups: ["choir"],
  });

  await brain.call("principal_deactivate", { name: "ada@example.com" });
  expect(await whoami(token)).toMatchObject({ error: { code: "unauthenticated" } });
  expect((await signIn("u1")).error).toMatch(/deactivated/);
});

test("other domains, unverified addresses and a second account with one address are refused and audited", async () => {
  const { brain, signIn } = await company({
    ada: account("ada@example.com"),
    twin: account("ada@example.com"),
    outsider: account("eve@notexample.com"),
    unverified: { email: "bo@example.com", email_verified: false },
  });
  await signIn("ada");
  expect((await signIn("twin")).error).toMatch(/another account/);
  expect((await signIn("outsider")).error).toMatch(/not in a domain/);
  expect((await signIn("unverified")).error).toMatch(/no verified email/);
  expect((await brain.call("principal_list", {})).principals).toHaveLength(1);
  const { entries } = await brain.call("audit_tail", { action: "sign_in" });
  expect(entries.map(({ allowed }) => allowed)).toEqual([false, false, false, true]);
  await expect(brain.call("token_create", { name: "ada@example.com", roles: ["reader"] })).rejects.toThrow(/signs in/);
  const agent = { name: "bot", for: "ada@example.com", roles: ["reader"] };
  await expect(brain.as(person("root", { roles: ["admin"] }))("token_create", agent)).rejects.toThrow(/signs in/);
});

test("a sign-in's code needs its verifier, works once, and is no token", async () => {
  const { begin, redeem, whoami } = await company({ ada: account("ada@example.com") });
  const flow = await begin("ada");
  expect(await redeem({ ...flow, verifier: pkcePair().verifier })).toHaveProperty("error");
  expect(await whoami(`${flow.code}.${flow.challenge}`)).toHaveProperty("error");
  expect(await redeem(flow)).toHaveProperty("token");
  expect(await redeem(flow)).toHaveProperty("error");
});

test("an MCP client that only speaks OAuth finds the provider, signs in and acts as the person's agent", async () => {
  const { url } = await company({ ada: account("ada@example.com", ["finance", "it"]) });
  const serverUrl = `${url}/mcp`;
  const challenge = (await fetch(serverUrl, { method: "POST" })).headers.get("www-authenticate");
  expect(challenge).toBe(`Bearer resource_metadata="${url}/.well-known/oauth-protected-resource/mcp"`);

  const kept = {};
  const keep = (name) => (value) => void Object.assign(kept, { [name]: value });
  const oauthClient = {
    redirectUrl: AGENT_REDIRECT,
    clientMetadata: { redirect_uris: [AGENT_REDIRECT] },
    clientInformation: () => ({ client_id: "agent" }),
    tokens: () => kept.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep("discovery"),
    redirectToAuthorization: keep("authorize"),
  };
  await auth(oauthClient, { serverUrl });
  const { searchParams } = await browse(kept.authorize.href, "ada", (next) => next.startsWith(AGENT_REDIRECT));
  await auth(oauthClient, { serverUrl, authorizationCode: searchParams.get("code"), iss: searchParams.get("iss") });

  const client = await mcpOverHttp(serverUrl, kept.tokens.access_token);
  const call = async (name, input = {}) => (await client.callTool({ name, arguments: input })).structuredContent;
  expect(await call("access_summary")).toMatchObject({
    kind: "agent",
    owner: "ada@example.com",
    roles: ["reader", "writer"],
  });
  expect((await call("search", { query: "budget" })).results).toHaveLength(1);
});

test("a JWT is checked for signature, issuer, audience and expiry, and old claims do not undo newer ones", async () => {
  const { url, post, provider, whoami } = await company({});
  const now = Math.floor(Date.now() / 1000);
  const good = { sub: "ada", aud: `${url}/mcp`, iat: now, exp: now + 600, ...account("ada@example.com") };
  expect(await whoami(await provider.sign(good))).toMatchObject({ owner: "ada@example.com" });
  expect(await whoami(await provider.sign({ ...good, iat: now - 60, groups: ["finance"] }))).toMatchObject({
    groups: [],
  });

  const unsigned = [{ alg: "none" }, { ...good, iss: provider.issuer }].map((part) =>
    Buffer.from(JSON.stringify(part)).toString("base64url"),
  );
  const bad = [
    await provider.sign(good, (await generateKeyPair("RS256")).privateKey),
    await provider.sign({ ...good, iss: "https://other.example.org" }),
    await provider.sign({ ...good, aud: "onrecord" }),
    await provider.sign({ ...good, exp: now - 600 }),
    await provider.sign({ ...good, exp: undefined }),
    `${unsigned.join(".")}.`,
    "opaque",
  ];
  for (const token of bad) {
    const { status, headers } = await post(token, "whoami");
    expect([status, headers.get("www-authenticate")]).toEqual([401, expect.stringContaining('error="invalid_token"')]);
  }
});
