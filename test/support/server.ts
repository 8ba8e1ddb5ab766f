import { request } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { createLogger, startServer } from "../../src/http/index.ts";
import { CLI } from "./cli.ts";

/** Serves an open brain on loopback, in this process. */
export async function serve(brain, env = {}, port = 0) {
  const log = createLogger({ ONRECORD_LOG_LEVEL: "silent" });
  const server = await startServer(brain, { host: "127.0.0.1", port, env, log });
  onTestFinished(() => server.close());
  return { url: server.url, post: (token, action, input, headers) => post(server.url, token, action, input, headers) };
}

export async function post(url, token, action, input = {}, headers = {}) {
  const response = await fetch(`${url}/api/v1/${action}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }), ...headers },
    body: typeof input === "string" ? input : JSON.stringify(input),
  });
  return { status: response.status, headers: response.headers, body: await response.json() };
}

/** For the headers that `fetch` will not let a caller set. */
export function statusOf(url, options) {
  return new Promise((resolve, reject) => {
    const sent = request(url, { agent: false, ...options }, (response) => {
      resolve(response.statusCode);
      sent.destroy();
    });
    sent.on("error", reject).flushHeaders();
  });
}

export async function tokenFor(brain, name, roles = ["reader"], options = {}) {
  return (await brain.call("token_create", { name, roles, ...options })).token;
}

async function connect(transport, modern) {
  const client = new Client({ name: "test", version: "1" }, modern ? { versionNegotiation: { mode: "auto" } } : {});
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

/** The official client, on the 2025 handshake or the 2026 protocol. */
export function mcpOverHttp(url, token, { modern = false } = {}) {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }), modern);
}

export function mcpOverStdio(env, { modern = false, args = [] } = {}) {
  return connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", ...args], env }), modern);
}

export async function toolNames(client) {
  return (await client.listTools()).tools.map((tool) => tool.name);
}
