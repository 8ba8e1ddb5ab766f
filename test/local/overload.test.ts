import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { newBrain, person } from "../support/brain.ts";
import { startFakeEmbeddingsApi } from "../support/fake-embeddings-api.ts";
import { tinyModelFiles } from "../support/fake-model-hub.ts";
import { folderWith } from "../support/fake-model-setup.ts";
import { mcpOverHttp, serve, tokenFor } from "../support/server.ts";

const PAGES = { "leave.md": "# Leave\n\nParental leave lasts sixteen weeks.\n" };
const note = (number) => ({ kind: "note", content: `Lamp ${number} is broken.` });

/** Takes the write lock, as another process would. Returns the way to give it up. */
function lock(brain) {
  const other = new Database(join(brain.env.ONRECORD_HOME, "brain.db"));
  other.exec("begin immediate");
  onTestFinished(() => void other.close());
  return () => other.exec("rollback");
}

async function served(env) {
  const brain = await newBrain();
  await brain.add(PAGES);
  const token = await tokenFor(brain, "bot", ["reader", "writer"]);
  const server = await serve(brain, env);
  const metrics = async () =>
    (await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).text();
  const reaches = (queue, depth) =>
    vi.waitFor(
      async () => expect(await metrics()).toContain(`onrecord_queue_depth{queue="${queue}"} ${depth}\n`),
      20_000,
    );
  return {
    brain,
    token,
    url: server.url,
    post: (action, input) => server.post(token, action, input),
    metrics,
    reaches,
  };
}

test("writes beyond the bound are refused untouched and can be sent again, while reads go on", async () => {
  const { brain, token, url, post, metrics, reaches } = await served({ ONRECORD_MAX_REQUESTS: "8" });
  const mcp = await mcpOverHttp(`${url}/mcp`, token);
  const unlock = lock(brain);
  const admitted = [post("import_capture", note(1)), post("import_capture", note(2))];
  await reaches("writes", 2);

  const refused = await post("import_capture", note(3));
  expect(refused).toMatchObject({ status: 503, body: { error: { code: "unavailable" } } });
  expect(refused.headers.get("retry-after")).toBe("1");
  expect(await mcp.callTool({ name: "import_capture", arguments: note(4) })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/too many writes.*Try again/) }],
  });
  expect((await post("search", { query: "leave" })).body.results).toHaveLength(1);

  unlock();
  expect((await Promise.all(admitted)).map(({ status }) => status)).toEqual([200, 200]);
  expect((await post("import_capture", note(3))).status).toBe(200);
  expect((await post("search", { query: "lamp", mode: "keyword" })).body.results).toHaveLength(3);
  expect(await metrics()).toContain('onrecord_queue_peak{queue="writes"} 2\n');
});

test("a full server refuses further requests, and still answers its health check", async () => {
  const { brain, url, post, reaches } = await served({ ONRECORD_MAX_REQUESTS: "2" });
  const unlock = lock(brain);
  // An answer is logged before it is given.
  const admitted = [1, 2].map(() => post("ask", { question: "How long is parental leave?" }));
  await reaches("requests", 2);

  const refused = await post("search", { query: "leave" });
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "1"]);
  expect((await fetch(`${url}/healthz`)).status).toBe(200);

  unlock();
  expect((await Promise.all(admitted)).map(({ status }) => status)).toEqual([200, 200]);
  await reaches("requests", 0);
});

test("a server that cannot write its audit log takes no more calls until it can", async () => {
  const { brain, post } = await served();
  const unlock = lock(brain);
  const entry = { principal: "bot", action: "search", allowed: true, outcome: "ok", via: "http", details: {} };
  while (brain.audit.depth < brain.audit.limit) brain.audit.record(entry);

  expect((await post("search", { query: "leave" })).body.error.message).toMatch(/too many audit entries/);
  unlock();
  await vi.waitFor(async () => expect((await post("search", { query: "leave" })).status).toBe(200), 20_000);
});

test("a search that finds the models' queue full answers by keywords, and says so", async () => {
  const held = [];
  const script = [];
  const api = await startFakeEmbeddingsApi(script);
  const brain = await newBrain({
    ONRECORD_EMBEDDER: "openai-compatible:letters",
    ONRECORD_EMBEDDER_BASE_URL: api.baseUrl,
  });
  await brain.add(PAGES);
  script.length = api.requests.length;
  script.push(...Array.from({ length: brain.modelWork.limit }, () => (response) => held.push(response)));
  const leaving = new AbortController();
  const search = (options) => brain.as(person("ada"))("search", { query: "parental leave" }, options);
  const waiting = Promise.allSettled(
    Array.from({ length: brain.modelWork.limit }, () => search({ signal: leaving.signal })),
  );
  await vi.waitFor(() => expect(held).toHaveLength(brain.modelWork.limit), 20_000);

  expect(await search()).toMatchObject({
    results: [{ path: "leave.md" }],
    lanes: { vector: { status: "unavailable", reason: expect.stringMatching(/waiting for the models/) } },
  });
  leaving.abort();
  await waiting;
  expect((await search()).lanes.vector.status).toBe("ok");
});

test("notes that reach a new server together train its privacy classifier once", async () => {
  let embedded = 0;
  const count = ({ process: child }) => child.on("message", ({ outputs = [] }) => (embedded += outputs.length));
  subscribe("child_process", count);
  onTestFinished(() => void unsubscribe("child_process", count));
  async function textsEmbeddedFor(notes) {
    const before = embedded;
    const ONRECORD_EMBEDDER = `local:${folderWith(tinyModelFiles())}`;
    const brain = await newBrain({ ONRECORD_EMBEDDER, ONRECORD_MODEL_CACHE: folderWith() });
    await Promise.all(Array.from({ length: notes }, (_, number) => brain.call("import_capture", note(number))));
    return embedded - before;
  }

  const forOne = await textsEmbeddedFor(1);
  expect(forOne).toBeGreaterThan(500);
  expect(await textsEmbeddedFor(6)).toBeLessThan(forOne + 50);
});
