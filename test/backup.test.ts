import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { backUp, restore } from "../src/root/index.ts";
import { tablesAt } from "../src/store/backup/layout.ts";
import { migrate, SCHEMA_VERSION } from "../src/store/migrate.ts";
import { openDialect } from "../src/store/open-dialect.ts";
import { DERIVED_TABLES } from "../src/store/search-index/tables.ts";
import { brainEnv, newBrain, openBrainAt, person, scratchFolder, writeFiles } from "./support/brain.ts";
import { DATABASE } from "./support/database.ts";
import { enrol, failure, git } from "./support/memory.ts";
import { queryAt } from "./support/postgres-server.ts";
import { post, serve, tokenFor } from "./support/server.ts";
import { openTestStore } from "./support/store.ts";

const ON_SQLITE = { ONRECORD_DATABASE_URL: "" };
const newFile = () => join(scratchFolder(), "brain.backup");
const locationOf = (env) => ({ home: env.ONRECORD_HOME, databaseUrl: env.ONRECORD_DATABASE_URL });
const linesOf = (file) => gunzipSync(readFileSync(file)).toString().trimEnd().split("\n");

/** Every row, read without the backup's code. Vectors, which each database stores its own way, are left to searches. */
async function rowsOf(env) {
  const { db } = await openTestStore(locationOf(env));
  const tables = {};
  for (const { name, columns } of await tablesAt(SCHEMA_VERSION)) {
    const selected = columns.filter((column) => column !== "vector").map((column) => sql.ref(column).as(column));
    const rows = await db.selectFrom(name).select(selected).execute();
    tables[name] = rows.map((row) => JSON.stringify(row)).sort();
  }
  // A restore is itself a call, and queues work.
  return { ...tables, audit: tables.audit.filter((row) => !row.includes('"memory_sync"')), jobs: [] };
}

async function livedInBrain() {
  const brain = await newBrain(ON_SQLITE);
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2025-03-01") });
  const path = writeFiles({ "leave.md": "# Leave\n\nAnnual leave is 25 days.\n", "gone.md": "Soon deleted." });
  await brain.call("add_folder", { path }).finally(() => vi.useRealTimers());
  writeFiles({ "leave.md": "# Leave\n\nAnnual leave is 30 days. Zoë's “休暇” \u2028 stays text'); --\n" }, path);
  await brain.call("source_sync", { source: "docs" });
  await brain.add({ "plan.md": "# Plan\n\nThe leave plan is secret.\n" }, { name: "board", audience: ["ada"] });
  const { bot, ada } = await enrol(brain, { bot: {}, ada: { person: true } });
  for (const body of ["Lunch is at noon.", "Lunch is at one."]) {
    const { proposal } = await bot("memory_save", { key: "lunch", body });
    await ada("memory_review", { proposal, decision: "approve" });
  }
  await bot("memory_save", { key: "tea", body: "Tea is free." });
  await brain.call("ask", { question: "How many days is annual leave?" });
  await brain.call("email_import", { from: "cy@example.com", subject: "Leave", body: "How much leave is there?" });
  await brain.call("import_capture", { kind: "slack", content: "Ivo's salary is $90k." });
  return { brain, token: await tokenFor(brain, "visitor") };
}

async function observe(brain) {
  const search = async (input, call = brain.call) =>
    (await call("search", { query: "annual leave", ...input })).results;
  return {
    hybrid: await search({ mode: "hybrid" }),
    outsider: await search({ mode: "keyword" }, brain.as(person("cy"))),
    past: await search({ mode: "keyword", as_of: "2025-06-01" }),
    memory: await brain.call("memory_read", { key: "lunch" }),
    commits: git(brain, "log", "--format=%T %an %aI %B"),
  };
}

test("a brain moves from SQLite to the database under test, and back, whole", async () => {
  const { brain, token } = await livedInBrain();
  const seen = await observe(brain);
  expect(seen.past[0].text).toContain("25 days");
  expect(seen.hybrid.length).toBeGreaterThan(seen.outsider.length);
  await brain.audit.flush();
  const rows = await rowsOf(brain.env);
  for (const table of ["memory_changes", "past_passages", "events", "tokens", "vectors", "holds", "email_messages"])
    expect(rows[table], table).not.toEqual([]);

  const [file, env] = [newFile(), await brainEnv()];
  expect(await backUp(file, { env: brain.env })).toMatchObject({ key: "left_out", rows: { memory_changes: 3 } });
  expect(await restore(file, { env })).toMatchObject({ key: "missing", rows: { memory_changes: 3 } });
  expect(await rowsOf(env)).toEqual(rows);

  const [again, back] = [newFile(), await brainEnv(ON_SQLITE)];
  await backUp(again, { env });
  await restore(again, { env: back });
  const bytesOfVectors = async (at) =>
    (await openTestStore(locationOf(at))).db
      .selectFrom("vectors")
      .select(sql`hex(vector)`.as("bytes"))
      .orderBy("id")
      .execute();
  expect(await bytesOfVectors(back)).toEqual(await bytesOfVectors(brain.env));
  expect(await rowsOf(back)).toEqual(rows);

  const moved = await openBrainAt(env);
  expect(await observe(moved)).toEqual(seen);
  expect((await post((await serve(moved)).url, token, "whoami")).body).toMatchObject({ principal: "visitor" });
  expect(await moved.call("source_sync", { source: "docs" })).toMatchObject({ added: 0, updated: 0, unchanged: 2 });
  expect(await moved.add({ "new.md": "Parking is free." }, { name: "more" })).toMatchObject({ added: 1 });
  expect(await moved.call("doctor", {})).toMatchObject({ ok: true });
});

test.runIf(DATABASE === "sqlite")("a backup leaves out only what a restore makes again", async () => {
  const [brain, file] = [await newBrain(), newFile()];
  const { rows } = await backUp(file, { env: brain.env });
  const tables = await (await openTestStore(locationOf(brain.env))).db
    .selectFrom("sqlite_schema")
    .select("name")
    .where("type", "=", "table")
    .execute();
  expect(
    tables
      .map(({ name }) => name)
      .filter((name) => !(name in rows))
      .sort(),
  ).toEqual(["migrations", "sqlite_sequence", ...DERIVED_TABLES].sort());
});

test("a backup shows one moment while others write, and no id is given out twice", async () => {
  const env = await brainEnv();
  const store = await openTestStore(locationOf(env));
  const entry = { at: "now", principal: "ada", action: "x", allowed: 1, outcome: "ok", via: "cli", details: "" };
  const addEntry = (tx) => tx.insertInto("audit").values(entry).returning("id").executeTakeFirstOrThrow();
  // The settings are read well before the audit log, and each write adds to both.
  let written = 0;
  const writeBoth = () =>
    store.write(async (tx) => {
      await tx
        .insertInto("settings")
        .values({ name: `n${++written}`, value: `"${"x".repeat(written === 1 ? 3e6 : 1)}"` })
        .execute();
      await addEntry(tx);
    });
  await writeBoth();
  const deleted = await store.write(async (tx) => {
    const { id } = await addEntry(tx);
    await tx.deleteFrom("audit").where("id", "=", id).execute();
    return id;
  });

  const [file, writes] = [newFile(), []];
  const { rows } = await backUp(file, { env, progress: () => writes.push(writeBoth()) });
  await Promise.all(writes);
  expect(written).toBeGreaterThan(20);
  expect(rows).toMatchObject({ settings: 1, audit: 1 });

  const target = await brainEnv();
  await restore(file, { env: target });
  expect((await (await openTestStore(locationOf(target))).write(addEntry)).id).toBeGreaterThan(deleted);
});

test("a brain on an earlier schema is backed up as it is, and upgraded as it is restored", async () => {
  const env = await brainEnv();
  const old = await openDialect(locationOf(env));
  await migrate(old, 1);
  const event = {
    id: "e1",
    kind: "ask",
    principal: "ada",
    created_at: "2025-01-01",
    outcome: "answered",
    model: "none",
  };
  const usage = { latency_ms: 5, cost_usd: 0.1, input_tokens: 0, output_tokens: 0, details: "{}", input: "{}" };
  await old.write((tx) =>
    tx
      .insertInto("events")
      .values({ ...event, ...usage })
      .execute(),
  );
  const file = newFile();
  await backUp(file, { env });
  expect(await old.hasTable("links")).toBe(false);
  await old.close();

  const target = await brainEnv();
  await restore(file, { env: target });
  const { db } = await openTestStore(locationOf(target));
  expect(await db.selectFrom("events").selectAll().execute()).toMatchObject([{ ...event, ...usage, shared: 0 }]);
  expect(readdirSync(target.ONRECORD_HOME).filter((name) => !/^brain\.db(-wal|-shm)?$/.test(name))).toEqual([]);
});

test("a restore refuses a damaged or newer backup and a brain with content, and changes nothing", async () => {
  const source = await newBrain(ON_SQLITE);
  await source.add({ "a.md": "Apricots ripen in June." });
  const file = newFile();
  await backUp(file, { env: source.env });
  const [bytes, [header, ...rest]] = [readFileSync(file), linesOf(file)];
  const packed = (...lines) => gzipSync(`${lines.join("\n")}\n`);
  const flipped = Buffer.from(bytes);
  flipped[bytes.length - 40] ^= 1;

  const target = await newBrain();
  await target.call("doctor", {});
  const before = await rowsOf(target.env);
  for (const [content, words] of [
    [bytes.subarray(0, -4), "cut short"],
    [bytes.subarray(0, bytes.length / 2), "cut short"],
    [flipped, "is damaged"],
    ["# Notes\n", "is no Onrecord backup"],
    [packed(header, ...rest.slice(0, -1)), "rows are missing"],
    [packed(header, ...rest.filter((line) => !line.includes('"table":"vectors"'))), "rows are missing"],
    [
      packed(header, ...rest.map((line) => line.replace('"table":"vectors"', '"table":"x\\"; drop table jobs"'))),
      "do not fit",
    ],
    [packed(JSON.stringify({ format: "onrecord-backup", version: 2 }), ...rest), "newer Onrecord"],
    [packed(JSON.stringify({ ...JSON.parse(header), schema: SCHEMA_VERSION + 1 }), ...rest), "newer Onrecord"],
  ]) {
    const bad = newFile();
    writeFileSync(bad, content);
    await expect(restore(bad, { env: target.env })).rejects.toThrow(words);
  }
  await expect(restore(newFile(), { env: target.env })).rejects.toMatchObject(failure("not_found", "Cannot read"));
  const stop = new AbortController();
  await expect(restore(file, { env: target.env, signal: stop.signal, progress: () => stop.abort() })).rejects.toThrow(
    "abort",
  );
  expect(await rowsOf(target.env)).toEqual(before);

  await restore(file, { env: target.env });
  await expect(target.call("list_sources", {})).rejects.toMatchObject(failure("unavailable", "Restart it"));
  const restored = await rowsOf(target.env);
  await expect(restore(file, { env: target.env })).rejects.toMatchObject(failure("conflict", "already has content"));
  expect(await rowsOf(target.env)).toEqual(restored);
});

test.runIf(DATABASE === "sqlite")("the key travels only when asked, and a backup replaces only a backup", async () => {
  const brain = await newBrain();
  await brain.call("import_capture", { kind: "slack", content: "Ivo's salary is $90k." });
  const secret = readFileSync(join(brain.env.ONRECORD_HOME, "encryption.key"), "utf8");
  const file = newFile();
  await backUp(file, { env: brain.env });
  expect(linesOf(file).join()).not.toContain(secret);
  expect(await backUp(file, { env: brain.env, withKey: true })).toMatchObject({ key: "included" });
  expect(statSync(file).mode & 0o077).toBe(0);

  const env = await brainEnv();
  expect(await restore(file, { env })).toMatchObject({ key: "present" });
  expect(readFileSync(join(env.ONRECORD_HOME, "encryption.key"), "utf8")).toBe(secret);
  const ownKey = await brainEnv({ ONRECORD_ENCRYPTION_KEY: "k".repeat(32) });
  expect(await restore(file, { env: ownKey })).toMatchObject({ key: "missing" });

  await expect(backUp(brain.location, { env: brain.env })).rejects.toMatchObject(failure("conflict", "left alone"));
  const nowhere = await brainEnv();
  await expect(backUp(file, { env: nowhere })).rejects.toMatchObject(failure("not_found", "no brain"));
  expect(existsSync(join(nowhere.ONRECORD_HOME, "brain.db"))).toBe(false);

  const kept = readFileSync(file);
  await (await openBrainAt(nowhere)).call("ask", { question: "Is anything here?" });
  await expect(backUp(file, { env: nowhere })).rejects.toMatchObject(failure("conflict", "is empty"));
  expect(readFileSync(file)).toEqual(kept);
  await expect(backUp(`${brain.location}-wal`, { env: brain.env })).rejects.toThrow("belongs to the database");
});

test.runIf(DATABASE === "sqlite")("a trial restore leaves the live brain's mirror alone", async () => {
  const [brain, file, mirror] = [await newBrain(), newFile(), scratchFolder()];
  await brain.call("settings_update", { mirror_folder: mirror });
  await brain.call("memory_save", { key: "lunch", body: "Lunch is at noon.", canonical: true });
  await backUp(file, { env: brain.env });
  await brain.call("memory_save", { key: "tea", body: "Tea is free.", canonical: true });

  const [env, warnings] = [await brainEnv(), []];
  await restore(file, { env, onWarning: (warning) => warnings.push(warning) });
  const { canonical } = await (await openBrainAt(env)).call("memory_sync", {});
  expect(canonical.folder).toContain(env.ONRECORD_HOME);
  expect(readdirSync(mirror).sort()).toEqual(["lunch.md", "tea.md"]);
  expect(warnings).toEqual([expect.stringContaining(mirror)]);
});

test.runIf(DATABASE === "postgres")(
  "another program's table in the same schema is neither taken nor in the way",
  async () => {
    const [brain, env, file] = [await newBrain(), await brainEnv(), newFile()];
    for (const { ONRECORD_DATABASE_URL } of [brain.env, env])
      await queryAt(ONRECORD_DATABASE_URL, "create table payroll as select 'confidential' as note");
    await backUp(file, { env: brain.env });
    expect(linesOf(file).join()).not.toContain("confidential");
    await restore(file, { env });
    expect(await queryAt(env.ONRECORD_DATABASE_URL, "select * from payroll")).toHaveLength(1);
  },
);
