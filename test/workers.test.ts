import { expect, test } from "vitest";
import { brainEnv, writeFiles } from "./support/brain.ts";
import { cliJson, startCli } from "./support/cli.ts";
import { startFakeEmbeddingsApi } from "./support/fake-embeddings-api.ts";
import { PATIENTLY } from "./support/jobs.ts";
import { queryAt } from "./support/postgres-server.ts";

const PAGES_PER_SOURCE = 300;

/** The log lines with this message that a process has finished writing. */
function logged({ output }, message) {
  const lines = output.stderr.split("\n").slice(0, -1);
  return lines
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line))
    .filter(({ msg }) => msg === message);
}

async function startServer(env) {
  const server = startCli(env, ["serve", "--port", "0", "--no-worker"]);
  await expect.poll(() => server.output.stderr, PATIENTLY).toMatch(/"listening".*\n/);
  const [{ url }] = logged(server, "listening");
  return async (token, action, input) => {
    const response = await fetch(`${url}/api/v1/${action}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(input),
    });
    const reply = await response.json();
    expect(reply.error).toBeUndefined();
    return reply;
  };
}

function pagesAbout(topic) {
  const page = (_, number) => [`${topic}-${number}.md`, `# Note ${number}\n\nThe ${topic} is item ${number}.\n`];
  return writeFiles(Object.fromEntries(Array.from({ length: PAGES_PER_SOURCE }, page)));
}

test("with two servers and two workers, every job completes once though a worker is killed in mid-job", async () => {
  const neverAnswer = () => {};
  const api = await startFakeEmbeddingsApi([undefined, undefined, neverAnswer]);
  const env = await brainEnv({
    ONRECORD_EMBEDDER: "openai-compatible:letters",
    ONRECORD_EMBEDDER_BASE_URL: api.baseUrl,
    ONRECORD_JOB_LEASE_MS: "3000",
  });
  const query = (statement) => queryAt(env.ONRECORD_DATABASE_URL, statement);

  const [east, west] = await Promise.all([startServer(env), startServer(env)]);
  const { token } = await cliJson(env, "token", "create", "ana", "--person", "--roles", "admin,reader");
  await Promise.all([
    east(token, "add_folder", { path: pagesAbout("harbour"), name: "harbour", embed: false }),
    west(token, "add_folder", { path: pagesAbout("orchard"), name: "orchard", embed: false }),
  ]);

  // Each worker has a key of its own, which shows whose request is being held.
  const workers = ["first-key", "second-key"].map((key) => ({
    authorization: `Bearer ${key}`,
    ...startCli({ ...env, ONRECORD_EMBEDDER_API_KEY: key }, ["worker"]),
  }));
  await expect.poll(() => api.requests.length, PATIENTLY).toBeGreaterThan(2);
  const victim = workers.find(({ authorization }) => authorization === api.requests[2].headers.authorization);
  const survivor = workers.find((worker) => worker !== victim);
  victim.child.kill("SIGKILL");
  await victim.ended;

  await expect.poll(() => query("select * from jobs where state != 'done'"), PATIENTLY).toEqual([]);
  survivor.child.kill("SIGTERM");
  expect((await survivor.ended).status).toBe(0);

  const jobs = await query("select id::int, attempts::int from jobs order by id");
  const doneBy = (worker) => logged(worker, "job done").map(({ job }) => job);
  expect(jobs.length).toBeGreaterThanOrEqual(4);
  expect(workers.flatMap(doneBy).sort((a, b) => a - b)).toEqual(jobs.map(({ id }) => id));
  expect(jobs.filter(({ id, attempts }) => attempts > 1 && doneBy(survivor).includes(id))).not.toEqual([]);

  const vectorsPerPassage = await query(
    "select count(vectors.id)::int from passages left join vectors using (vector_key) group by passages.id",
  );
  expect(vectorsPerPassage).toEqual(Array(2 * PAGES_PER_SOURCE).fill({ count: 1 }));
  for (const [server, source] of [
    [east, "orchard"],
    [west, "harbour"],
  ]) {
    const { results, lanes } = await server(token, "search", { query: "item 17", source, mode: "hybrid" });
    expect(lanes.vector.status).toBe("ok");
    expect(results.filter(({ ranks }) => ranks.vector)).not.toEqual([]);
  }
});
