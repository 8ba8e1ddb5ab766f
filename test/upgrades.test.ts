import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runWorker } from "../src/jobs/index.ts";
import { migrate, SCHEMA_VERSION, schemaVersionOf } from "../src/store/migrate.ts";
import { openDialect } from "../src/store/open-dialect.ts";
import { brainEnv, newBrain, openBrainAt, scratchFolder } from "./support/brain.ts";
import { startCli } from "./support/cli.ts";
import { DATABASE } from "./support/database.ts";
import { PATIENTLY } from "./support/jobs.ts";
import { failure } from "./support/memory.ts";
import { mcpOverStdio, serve, tokenFor } from "./support/server.ts";

const RESTART = "Restart it with the newer release";
const onSqlite = test.runIf(DATABASE === "sqlite");

async function databaseOf(env) {
  const dialect = await openDialect({ home: env.ONRECORD_HOME, databaseUrl: env.ONRECORD_DATABASE_URL });
  onTestFinished(() => dialect.close());
  return dialect;
}

/** What the next release's migration would do. */
function upgrade(database) {
  return database.write(async (tx) => {
    await database.excludeWriters(tx);
    await tx
      .insertInto("migrations")
      .values({ number: SCHEMA_VERSION + 1, name: "next", applied_at: "now" })
      .execute();
  });
}

async function oldBrain() {
  const env = await brainEnv();
  const database = await databaseOf(env);
  await migrate(database, 1);
  await database.write((tx) => tx.insertInto("settings").values({ name: "guidance", value: '"Be brief."' }).execute());
  return { env, database, copy: `${database.location}.before-upgrade` };
}

test("a library, a server and a worker that meet a newer schema stop writing", async () => {
  const brain = await newBrain();
  const [database, token, { url, post }] = [
    await databaseOf(brain.env),
    await tokenFor(brain, "ada"),
    await serve(brain),
  ];
  const worker = runWorker(brain.jobs, { signal: new AbortController().signal, onError() {} }).catch((error) => error);
  await brain.add({ "a.md": "Apricots." });

  const [{ id }] = await database.db.selectFrom("sources").select("id").execute();
  await upgrade(database);
  await expect(brain.settings.patch({ guidance: "Too late." })).rejects.toThrow(RESTART);
  await expect(brain.add({ "b.md": "Bananas." })).rejects.toMatchObject(failure("unavailable", RESTART));
  expect(await post(token, "search", { query: "apricots" })).toMatchObject({
    status: 503,
    body: { error: failure("unavailable", RESTART) },
  });
  const health = await fetch(`${url}/healthz`);
  expect([health.status, await health.text()]).toEqual([503, expect.stringContaining(RESTART)]);
  expect(await worker).toMatchObject(failure("unavailable", RESTART));
  expect(await database.db.selectFrom("sources").select("id").execute()).toEqual([{ id }]);
  expect(await database.db.selectFrom("settings").selectAll().execute()).toEqual([]);
});

onSqlite("`worker` ends and `mcp` answers with the reason", async () => {
  const brain = await newBrain();
  const worker = startCli(brain.env, ["worker"]);
  const client = await mcpOverStdio(brain.env);
  await expect.poll(() => worker.output.stderr, PATIENTLY).toContain("working");
  await upgrade(await databaseOf(brain.env));

  const reply = await client.callTool({ name: "memory_save", arguments: { key: "tea", body: "Tea is free." } });
  expect(reply).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(RESTART) }] });
  expect(await worker.ended).toMatchObject({ status: 1, stderr: expect.stringContaining(RESTART) });
});

onSqlite("the file is copied before a migration, with what was still in its log", async () => {
  const { env, copy } = await oldBrain();
  const brain = await openBrainAt(env);
  expect(await brain.call("settings_get", {})).toMatchObject({ guidance: "Be brief." });
  expect((await brain.call("doctor", {})).checks).toContainEqual({
    name: "upgrade",
    status: "warning",
    detail: expect.stringContaining(copy),
  });

  const ONRECORD_HOME = scratchFolder();
  copyFileSync(copy, join(ONRECORD_HOME, "brain.db"));
  const earlier = await databaseOf({ ONRECORD_HOME });
  expect(await schemaVersionOf(earlier)).toBe(1);
  expect(await earlier.db.selectFrom("settings").select("name").execute()).toEqual([{ name: "guidance" }]);
  expect(existsSync(`${(await newBrain()).location}.before-upgrade`), "a new brain needs none").toBe(false);
});

onSqlite("without a copy there is no migration", async () => {
  const { env, database, copy } = await oldBrain();
  mkdirSync(copy);
  await expect(openBrainAt(env)).rejects.toMatchObject(failure("unavailable", "could not copy it first"));
  expect(await schemaVersionOf(database)).toBe(1);
});
