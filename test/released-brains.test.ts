import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { restore } from "../src/root/index.ts";
import { VERSION } from "../src/text/version.ts";
import { BRAIN_ENV, BRAINS, DUMPED_SCHEMA, FILES, TOKEN } from "./compatibility/released-brain.ts";
import { brainEnv, openBrainAt } from "./support/brain.ts";
import { DATABASE } from "./support/database.ts";
import { queryAt } from "./support/postgres-server.ts";
import { serve } from "./support/server.ts";

const RELEASES = readdirSync(BRAINS).filter((name) => /^\d/.test(name));

async function putInPlace(folder, env) {
  const bytes = gunzipSync(readFileSync(join(folder, FILES[DATABASE])));
  if (DATABASE === "sqlite") return writeFileSync(join(env.ONRECORD_HOME, "brain.db"), bytes);
  const [{ schema }] = await queryAt(env.ONRECORD_DATABASE_URL, "select current_schema() as schema");
  await queryAt(env.ONRECORD_DATABASE_URL, bytes.toString().replaceAll(DUMPED_SCHEMA, schema));
}

test("this version has left a brain for later ones", () => {
  expect(RELEASES, "run `npm run record:brain`").toContain(VERSION);
});

describe.each(RELEASES)("the brain of %s", (release) => {
  const folder = join(BRAINS, release);
  const { made_at, replies } = JSON.parse(readFileSync(join(folder, FILES.replies), "utf8"));

  test.each([
    ["opened where it lies", (env) => putInPlace(folder, env)],
    ["restored from its backup", (env) => restore(join(folder, FILES.backup), { env })],
  ])("%s, gives back all that it held and takes more", async (_how, bringBack) => {
    // Holds expire, and sources go stale.
    vi.useFakeTimers({ toFake: ["Date"], now: new Date(made_at), shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const env = await brainEnv(BRAIN_ENV);
    await bringBack(env);
    const brain = await openBrainAt(env);
    const { call } = brain;

    for (const { action, input, reply } of replies)
      expect.soft(await call(action, input), `${action} ${JSON.stringify(input)}`).toMatchObject(reply);

    const found = async (query, more = {}) =>
      (await call("search", { query, mode: "keyword", ...more })).results.map(({ path }) => path);
    expect(await found("twentyseven")).toEqual(["leave.md"]);
    expect(await found("twentyfive badgers")).toEqual([]);
    expect(await found("twentyfive", { as_of: "2024-06-01" })).toEqual(["leave.md"]);
    expect(await found("精算")).toEqual(["café/経費.md"]);
    expect((await found("isSpike"))[0]).toBe("spike-filter.ts");
    const byMeaning = await call("search", { query: "Klaxon sends the flood alerts", mode: "hybrid" });
    expect(byMeaning.results[0]).toMatchObject({ path: "services/klaxon.md", ranks: { vector: 1 } });
    expect((await call("brain_health", {})).queues).toMatchObject({ vectors_missing: false });
    expect((await call("ask", { question: "Who owns Klaxon?" })).answer).toContain("Ada Okafor");

    // Ada's token still signs her in, to the board's papers and not to those of HR.
    const { post } = await serve(brain);
    const seenByAda = async (query) => (await post(TOKEN, "search", { query, mode: "keyword" })).body.results;
    expect([await seenByAda("sanctuary"), await seenByAda("bands")]).toMatchObject([[{ source: "board" }], []]);

    const [{ proposal }] = (await call("memory_pending", {})).proposals;
    expect((await post(TOKEN, "memory_review", { proposal, decision: "approve" })).status).toBe(200);
    expect(await found("spiders")).toEqual(["spiders.md"]);
    const held = (await call("quarantine_list", {})).holds.find(({ releasable }) => releasable);
    await call("quarantine_review", { id: held.id, decision: "release" });
    expect(await found("otter")).toHaveLength(1);
    expect(await brain.add({ "new.md": "Wrens sing." })).toMatchObject({ added: 1 });
    expect(await found("wrens")).toEqual(["new.md"]);
    // Only the brain was kept, and not the two folders that it read.
    const failed = (await call("doctor", {})).checks.filter(({ status }) => status === "failed");
    expect(failed.map(({ name }) => name).sort()).toEqual(["source board", "source handbook"]);
  });
});
