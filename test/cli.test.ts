import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { brainEnv, writeFiles } from "./support/brain.ts";
import { cliJson, runCli, startCli } from "./support/cli.ts";
import { mcpOverStdio, post } from "./support/server.ts";

test("an mcp process, an add and a search share one brain, and each sees the others' writes", async () => {
  const env = await brainEnv();
  const files = Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`${n}.md`, `Otter number ${n}.`]));
  const path = writeFiles(files);
  let adding = true;
  const added = cliJson(env, "add", path).finally(() => {
    adding = false;
  });
  const searched = cliJson(env, "search", "otter");
  const client = await mcpOverStdio(env);
  while (adding)
    expect((await client.callTool({ name: "ask", arguments: { question: "Which otter?" } })).isError).toBeFalsy();
  expect(await added).toMatchObject({ added: 400 });
  await searched;

  writeFileSync(join(path, "new.md"), "Herons wade.");
  expect(await cliJson(env, "sync")).toMatchObject({ sources: [{ added: 1, unchanged: 400 }] });
  const { structuredContent } = await client.callTool({ name: "search", arguments: { query: "herons" } });
  expect(structuredContent.results[0]).toMatchObject({ path: "new.md", ranks: { keyword: 1, vector: 1 } });
  await client.close();
  const { entries } = await cliJson(env, "audit", "--principal", "local-agent", "--action", "search");
  expect(entries).toMatchObject([{ via: "mcp", allowed: true }]);
});

test("serve logs JSON without questions, embeds in the background, and finishes a request before it stops", async () => {
  const env = await brainEnv();
  await cliJson(env, "add", writeFiles({ "a.md": "Otters swim." }), "--no-embed");
  const { token } = await cliJson(env, "token", "create", "bot", "--roles", "reader");
  const server = startCli(env, ["serve", "--port", "0"]);
  await expect.poll(() => server.output.stderr, { timeout: 60_000 }).toContain("job done");
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(server.output.stderr);
  expect((await post(url, token, "search", { query: "otters" })).body.lanes.vector.status).toBe("ok");

  const slow = request(`${url}/api/v1/search`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, expect: "100-continue" },
  });
  const status = new Promise((resolve) => slow.on("response", (response) => resolve(response.resume().statusCode)));
  slow.flushHeaders();
  await new Promise((resolve) => slow.on("continue", resolve));
  server.child.kill("SIGTERM");
  await expect.poll(() => server.output.stderr, { timeout: 60_000 }).toContain("stopping");
  slow.end(JSON.stringify({ query: "otters" }));
  expect(await status).toBe(200);

  const { status: exit, stderr } = await server.ended;
  expect(exit).toBe(0);
  const lines = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({ action: "search", principal: "bot", status: 200, request_id: expect.any(String) }),
  );
  expect(stderr).not.toContain("otters");
  expect(stderr).not.toContain(token);
  expect((await runCli(env, ["audit", "--principal", "bot"])).stdout.match(/search/g)).toHaveLength(2);
});
