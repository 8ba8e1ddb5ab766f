import { readFileSync, rmSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { openBrain } from "../../src/index.ts";
import { brainEnv, newBrain, REAL_MODELS, scratchFolder, writeFiles } from "../support/brain.ts";
import { cliJson, runCli, startCli } from "../support/cli.ts";
import { startFakeEmbeddingsApi } from "../support/fake-embeddings-api.ts";
import { startHttpServer } from "../support/fake-http-server.ts";
import { mcpOverStdio, toolNames } from "../support/server.ts";

const PAGE = { "leave.md": "# Leave\n\nParental leave lasts 16 weeks.\n" };

test("exit status is 1 for a failure and 2 for wrong usage, and --json is always one value", async () => {
  const env = await brainEnv();
  const cases = [
    [1, /does not exist/, "add", join(scratchFolder(), "absent")],
    [2, /keyword, hybrid, best/, "search", "x", "--mode", "fast"],
    [2, /not valid JSON/, "call", "search", "{"],
    [1, /no action "nope".*search/, "call", "nope"],
  ];
  for (const [status, message, ...args] of cases) {
    const run = await runCli(env, [...args, "--json"]);
    expect(run).toMatchObject({ status, stderr: expect.stringMatching(message) });
    expect(JSON.parse(run.stdout).error.message).toMatch(message);
  }
});

test("a document cannot send control codes to the terminal", async () => {
  const brain = await newBrain();
  await brain.add({ "a.txt": "Otters \u001b[2J swim." });
  const { stdout } = await runCli(brain.env, ["search", "otters"]);
  expect(stdout).toContain("docs:a.txt#L1-L1");
  expect(stdout).not.toContain("\u001b");
});

test("sync goes on past a source that has gone, and fails at the end", async () => {
  const brain = await newBrain();
  const gone = writeFiles(PAGE);
  await brain.call("add_folder", { path: gone, name: "gone" });
  await brain.add(PAGE, { name: "here" });
  rmSync(gone, { recursive: true });
  const { status, stdout } = await runCli(brain.env, ["sync", "--json"]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ sources: [{ source: "here" }], failed: [{ source: "gone" }] });
});

test.each(["off", "not downloadable"])(
  "with models %s, everything works on keywords and says so once",
  async (state) => {
    const hub = await startHttpServer((_request, response) => response.writeHead(403).end());
    const absent = { ...REAL_MODELS, HF_ENDPOINT: hub.url, ONRECORD_MODEL_CACHE: scratchFolder() };
    const env = await brainEnv(state === "off" ? { ONRECORD_EMBEDDER: "none" } : absent);
    for (const args of [
      ["add", writeFiles(PAGE)],
      ["ask", "How long is parental leave?"],
    ]) {
      const { status, stdout, stderr } = await runCli(env, args);
      expect(status).toBe(0);
      expect(stdout).toMatch(/1 added|16 weeks/);
      expect(stderr.match(/keywords alone/g)).toHaveLength(1);
    }
  },
);

test("Ctrl-C during embedding keeps what was stored, and a re-run resumes", async () => {
  const answer = undefined;
  const hang = () => {};
  const api = await startFakeEmbeddingsApi([answer, hang]);
  const env = await brainEnv({ ONRECORD_EMBEDDER: "openai-compatible:m", ONRECORD_EMBEDDER_BASE_URL: api.baseUrl });
  const path = writeFiles(Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`${n}.md`, `Otter ${n}.`])));
  const add = startCli(env, ["add", path]);
  await expect.poll(() => api.requests.length, { timeout: 60_000 }).toBe(2);
  add.child.kill("SIGINT");
  expect(await add.ended).toMatchObject({ status: 130, stderr: expect.stringContaining("run the same command again") });

  expect(await cliJson(env, "add", path)).toMatchObject({ unchanged: 50, vectors: { status: "ok" } });
  const [stored, , ...resumed] = api.requests.map(({ body }) => body.input);
  expect([...stored, ...resumed.flat()]).toHaveLength(50);
});

describe("onrecord mcp", () => {
  test.each([false, true])("serves the official client (2026 protocol: %s)", async (modern) => {
    const brain = await newBrain();
    await brain.add(PAGE, { audience: [] });
    const client = await mcpOverStdio(brain.env, { modern });
    expect(client.getNegotiatedProtocolVersion()).toMatch(modern ? /^2026/ : /^2025/);
    expect(client.getInstructions()).toContain("ask");

    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["search", "ask", "get_document", "list_sources"]),
    );
    for (const tool of tools)
      expect(tool).toMatchObject({ outputSchema: { type: "object" }, annotations: { openWorldHint: false } });
    const cost = JSON.stringify(tools.map(({ name, description, inputSchema }) => [name, description, inputSchema]));
    expect(cost.length).toBeLessThan(14_000);

    const reply = await client.callTool({ name: "ask", arguments: { question: "How long is parental leave?" } });
    expect(reply.structuredContent).toMatchObject({ status: "answered", claims: [{ citations: [{ lines: [3, 3] }] }] });
    expect(JSON.parse(reply.content[0].text)).toEqual(reply.structuredContent);
    expect(await client.callTool({ name: "add_folder", arguments: { path: "." } })).toMatchObject({ isError: true });
  });

  test("takes its identity from the environment", async () => {
    const brain = await newBrain();
    await brain.add(PAGE, { name: "hers", audience: ["ada"] });
    await brain.add(PAGE, { name: "his", audience: ["bo"] });
    const client = await mcpOverStdio(
      { ...brain.env, ONRECORD_PRINCIPAL: "ada", ONRECORD_ROLES: "reader,admin" },
      { args: ["--tools", "all"] },
    );
    expect(await toolNames(client)).toContain("doctor");
    const call = async (name) => (await client.callTool({ name, arguments: {} })).structuredContent;
    expect(await call("access_summary")).toMatchObject({ principal: "ada", kind: "agent", roles: ["reader", "admin"] });
    expect((await call("list_sources")).sources).toMatchObject([{ name: "hers" }]);
  });

  test("answers calls in flight when its input closes, with only protocol on stdout", async () => {
    const slowly = (response) =>
      setTimeout(() => response.end(JSON.stringify({ data: [{ index: 0, embedding: [1, 0] }] })), 300);
    const api = await startFakeEmbeddingsApi([slowly]);
    const env = await brainEnv({ ONRECORD_EMBEDDER: "openai-compatible:m", ONRECORD_EMBEDDER_BASE_URL: api.baseUrl });
    const messages = [
      {
        id: 1,
        method: "initialize",
        params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } },
      },
      { method: "notifications/initialized" },
      { id: 2, method: "tools/call", params: { name: "search", arguments: { query: "leave" } } },
    ];
    const input = `not json\n${messages.map((message) => JSON.stringify({ jsonrpc: "2.0", ...message })).join("\n")}`;
    const { status, stdout } = await runCli(env, ["mcp"], { input });
    expect(status).toBe(0);
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toMatchObject([{ id: 1 }, { id: 2, result: { structuredContent: { lanes: { vector: { status: "ok" } } } } }]);
  });
});

describe("onrecord setup", () => {
  const userEnv = async (home) =>
    brainEnv({ HOME: home, USERPROFILE: home, XDG_CONFIG_HOME: "", CLAUDE_CONFIG_DIR: "" });

  test("registers with each installed editor by absolute paths, and keeps what their files held", async () => {
    const home = writeFiles({
      ".claude.json": '{"theme": "dark"}',
      ".cursor/mcp.json": '\ufeff{\n  // mine\n  "mcpServers": {"other": {},},\n}',
    });
    const env = await userEnv(home);
    expect(await cliJson(env, "setup")).toMatchObject({
      checked: { principal: "local-agent" },
      registered: { length: 2 },
    });
    const [claude, cursor] = [".claude.json", ".cursor/mcp.json"].map((file) => readFileSync(join(home, file), "utf8"));
    const { theme, mcpServers } = JSON.parse(claude);
    expect(theme).toBe("dark");
    expect([mcpServers.onrecord.command, mcpServers.onrecord.args[0]].every(isAbsolute)).toBe(true);
    expect(mcpServers.onrecord.env.ONRECORD_HOME).toBe(env.ONRECORD_HOME);
    expect(cursor).toContain("// mine");
    expect(parse(cursor).mcpServers).toEqual({ other: {}, onrecord: mcpServers.onrecord });
  });

  test("leaves a file that it cannot parse as it is", async () => {
    const project = writeFiles({ ".vscode/mcp.json": '{"servers": {' });
    const run = await runCli(await userEnv(scratchFolder()), ["setup", "vscode", "--project"], { cwd: project });
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("not valid JSON") });
    expect(readFileSync(join(project, ".vscode/mcp.json"), "utf8")).toBe('{"servers": {');
  });
});

test("the library runs the same actions", async () => {
  const brain = await openBrain({ env: await brainEnv() });
  await brain.call("add_folder", { path: writeFiles(PAGE) });
  expect((await brain.call("ask", { question: "How long is parental leave?" })).answer).toContain("16 weeks");
  await brain.close();
});
