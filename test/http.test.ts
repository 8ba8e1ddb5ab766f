import { expect, test } from "vitest";
import { ACTIONS } from "../src/root/index.ts";
import { newBrain } from "./support/brain.ts";
import { mcpOverHttp, serve, statusOf, tokenFor, toolNames } from "./support/server.ts";

async function served(env) {
  const brain = await newBrain();
  await brain.add({ "a.md": "Otters swim." });
  return { brain, ...(await serve(brain, env)), token: await tokenFor(brain, "bot", ["reader", "writer"]) };
}

test("an action is a POST with a bearer token, and each failure has its status and code", async () => {
  const { post, token } = await served();
  const found = await post(token, "search", { query: "otters" });
  expect(found).toMatchObject({ status: 200, body: { results: [{ path: "a.md" }] } });
  expect(found.headers.get("x-request-id")).toBeTruthy();

  const failures = [
    [400, "invalid_input", token, "search", { query: 1 }],
    [400, "invalid_input", token, "search", { query: "x", sorce: "docs" }],
    [400, "invalid_input", token, "search", "{"],
    [401, "unauthenticated", undefined, "search"],
    [401, "unauthenticated", "onr_wrong", "search"],
    [403, "forbidden", token, "add_folder", { path: "/etc" }],
    [404, "not_found", token, "constructor"],
    [413, "too_large", token, "search", { query: "x".repeat(4001) }],
  ];
  for (const [status, code, ...request] of failures) {
    expect(await post(...request)).toMatchObject({ status, body: { error: { code, message: expect.any(String) } } });
  }
  expect((await post(undefined, "search")).headers.get("www-authenticate")).toMatch(/^Bearer /);
});

test("an oversized body is refused before it is sent", async () => {
  const { url, token } = await served();
  const headers = { authorization: `Bearer ${token}`, "content-length": 9 * 2 ** 20 };
  for (const path of ["/api/v1/search", "/mcp"])
    expect(await statusOf(url + path, { method: "POST", headers })).toBe(413);
});

test("a token past its rate gets 429 with a wait, and other tokens do not", async () => {
  const { brain, post, token } = await served();
  await brain.call("settings_update", { rate_limit_per_minute: 1 });
  expect((await post(token, "whoami")).status).toBe(200);
  const refused = await post(token, "whoami");
  expect(refused).toMatchObject({ status: 429, body: { error: { code: "rate_limited" } } });
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await post(await tokenFor(brain, "other"), "whoami")).status).toBe(200);
});

test("foreign hosts and origins are refused", async () => {
  const { url } = await served({ ONRECORD_PUBLIC_URL: "https://brain.example.com" });
  const expected = [
    [200, {}],
    [200, { host: "brain.example.com", origin: "https://brain.example.com" }],
    [200, { origin: url }],
    [403, { host: "rebound.example.org" }],
    [403, { origin: "https://other.example.org" }],
    [403, { origin: "http://127.0.0.1:1" }],
    [403, { origin: "null" }],
  ];
  for (const [status, headers] of expected)
    expect(await statusOf(`${url}/healthz`, { headers }), JSON.stringify(headers)).toBe(status);
});

test("the OpenAPI document lists every action, and metrics count calls for those with a token", async () => {
  const { url, post, token } = await served();
  const { paths } = await (await fetch(`${url}/openapi.json`)).json();
  expect(Object.keys(paths)).toEqual(ACTIONS.map(({ name }) => `/api/v1/${name}`));

  await post(token, "search", { query: "otters" });
  await post(token, "made_up_name");
  expect((await fetch(`${url}/metrics`)).status).toBe(401);
  const metrics = await (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).text();
  expect(metrics).toContain('onrecord_action_duration_seconds_count{action="search",via="http",outcome="ok"} 1');
  expect(metrics).toContain('onrecord_jobs{state="queued"} 0');
  expect(metrics).not.toContain("made_up_name");
});

test.each([false, true])("MCP lists and runs tools under one policy (2026 protocol: %s)", async (modern) => {
  const { brain, url, token } = await served();
  const client = await mcpOverHttp(`${url}/mcp`, token, { modern });
  expect(client.getNegotiatedProtocolVersion()).toMatch(modern ? /^2026/ : /^2025/);
  expect(await toolNames(client)).not.toContain("whoami");
  const found = await client.callTool({ name: "search", arguments: { query: "otters" } });
  expect(found.structuredContent.results[0].path).toBe("a.md");

  const everything = await mcpOverHttp(`${url}/mcp?tools=all`, token, { modern });
  const listed = await toolNames(everything);
  expect(listed).toContain("whoami");
  for (const { name } of ACTIONS) {
    const reply = await everything.callTool({ name, arguments: { no_such_field: 1 } });
    expect(reply.content[0].text, name).toMatch(listed.includes(name) ? /^invalid_input/ : /^forbidden/);
  }
  expect((await brain.call("audit_tail", { action: "doctor" })).entries).toMatchObject([
    { allowed: false, via: "mcp" },
  ]);

  await brain.call("token_revoke", { id: "bot" });
  await expect(client.callTool({ name: "search", arguments: { query: "otters" } })).rejects.toThrow();
});
