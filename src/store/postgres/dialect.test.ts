import { randomUUID } from "node:crypto";
import { Socket } from "node:net";
import { inspect } from "node:util";
import { sql } from "kysely";
import { describe, expect, inject, onTestFinished, test, vi } from "vitest";
import { freePort, queryAt } from "../../../test/support/postgres-server.ts";
import { openTestStore, storeLocation, storePassages } from "../../../test/support/store.ts";
import { storeAudience } from "../../access/index.ts";
import { changedSince, currentRevision, openStore } from "../index.ts";

const SERVER = inject("postgresUrl");
const PASSWORD = "tulip-marmalade";

const urlWith = (parts, base = SERVER) => Object.assign(new URL(base), parts).href;
const newName = () => `test_${randomUUID().replaceAll("-", "")}`;

async function newDatabase(options = "") {
  const name = newName();
  await queryAt(SERVER, `create database ${name} template template0 ${options}`);
  onTestFinished(() => queryAt(SERVER, `drop database ${name} with (force)`));
  return urlWith({ pathname: name });
}

async function newUser() {
  const username = newName();
  await queryAt(SERVER, `create user ${username} password '${PASSWORD}'`);
  onTestFinished(() => queryAt(SERVER, `drop user ${username}`));
  return { username, password: PASSWORD };
}

async function refusalOf(databaseUrl) {
  const error = await openStore({ home: "", databaseUrl }).then(
    (store) => store.close(),
    (error) => error,
  );
  expect(error?.name).toBe("OnrecordError");
  expect(inspect(error, { depth: null })).not.toMatch(/tulip|marmalade/);
  return error.message;
}

describe("opening", () => {
  test.for([
    [`mysql://ana:${PASSWORD}@127.0.0.1/brain`, "must start with postgres://"],
    [`host=127.0.0.1 password=${PASSWORD}`, "must start with postgres://"],
    [`postgres://ana:${PASSWORD}@127.0.0.1:port/brain`, "not a valid URL"],
    ["postgres://ana:tulip#marmalade@127.0.0.1/brain", "percent-encode"],
    ["postgres://ana:12/marmalade@127.0.0.1/brain", "percent-encode"],
    [`postgres://ana:${PASSWORD}@127.0.0.1/brain?sslrootcert=missing.pem`, "Cannot read a file"],
  ])("refuses %s without repeating it", async ([url, advice]) => {
    expect(await refusalOf(url)).toContain(advice);
  });

  test("says when nothing listens, the password is wrong or the database is missing", async () => {
    const closed = `127.0.0.1:${await freePort()}`;
    expect(await refusalOf(`postgresql://ana@${closed}/brain?password=${PASSWORD}`)).toMatch(
      new RegExp(`postgres://ana@${closed}/brain: .*ECONNREFUSED.*server is running`),
    );
    expect(await refusalOf(urlWith({ password: PASSWORD }))).toContain("Check the user and password");
    expect(await refusalOf(urlWith({ pathname: newName() }))).toContain("Create the database");
  });

  test("leaves no socket open when the password is missing", async () => {
    const destroy = vi.spyOn(Socket.prototype, "destroy");
    onTestFinished(() => destroy.mockRestore());
    expect(await refusalOf(urlWith({ password: "" }))).toContain("Check the user and password");
    expect(destroy).toHaveBeenCalled();
  });

  test("refuses a database that is not UTF-8", async () => {
    const url = await newDatabase("encoding 'LATIN1' locale_provider libc locale 'C'");
    expect(await refusalOf(url)).toContain("its encoding is LATIN1");
  });

  test("refuses pgvector when it is out of reach or too old", async () => {
    const url = await newDatabase();
    await queryAt(url, "create schema extensions; create extension vector schema extensions");
    expect(await refusalOf(url)).toContain("outside the search_path");
    await queryAt(url, "update pg_extension set extversion = '0.7.4' where extname = 'vector'");
    expect(await refusalOf(url)).toContain("it has pgvector 0.7.4. Install 0.8.0 or later");
  });

  test("tells an ordinary user what to ask for, and then works for them", async () => {
    const user = await newUser();
    const asSuperuser = await newDatabase();
    const databaseUrl = urlWith(user, asSuperuser);
    expect(await refusalOf(databaseUrl)).toContain("Have a superuser run CREATE EXTENSION vector");
    await queryAt(asSuperuser, "create extension vector; revoke create on schema public from public");
    expect(await refusalOf(databaseUrl)).toContain(`GRANT CREATE ON SCHEMA public`);
    await queryAt(asSuperuser, `grant create on schema public to ${user.username}`);

    const store = await openTestStore({ databaseUrl });
    await store.vectors.add("m", [{ key: "k", vector: Float32Array.of(1) }]);
    await store.eraseRemnants();
    expect(await store.db.selectFrom("vectors").select("vector_key").execute()).toEqual([{ vector_key: "k" }]);
    expect(store.location).toContain(user.username);
    expect(store.location).not.toContain(PASSWORD);
  });

  test("turns pgvector on when several servers start together", async () => {
    const databaseUrl = await newDatabase();
    const stores = await Promise.all([1, 2, 3, 4].map(() => openTestStore({ databaseUrl })));
    for (const store of stores) expect(await store.hasTable("vectors")).toBe(true);
  });
});

test("a write that deadlocks runs again", async () => {
  const store = await openTestStore();
  let attempts = 0;
  let holding = 0;
  const crossing = (first, second) =>
    store.write(async (tx) => {
      attempts += 1;
      await tx.insertInto("settings").values({ name: first, value: "1" }).execute();
      await store.lock(tx, first);
      holding += 1;
      await expect.poll(() => holding, { timeout: 60_000 }).toBeGreaterThan(1);
      await store.lock(tx, second);
    });
  await Promise.all([crossing("a", "b"), crossing("b", "a")]);
  expect(attempts).toBeGreaterThan(2);
  expect(await store.db.selectFrom("settings").selectAll().execute()).toHaveLength(2);
});

test("a serialisation failure is retried, but not for ever", async () => {
  const store = await openTestStore();
  const collide = sql`do $$ begin raise serialization_failure; end $$`;
  let attempts = 0;
  expect(await store.write(async (tx) => (++attempts < 3 ? collide.execute(tx) : "saved"))).toBe("saved");
  await expect(store.write((tx) => collide.execute(tx))).rejects.toMatchObject({ code: "unavailable" });
});

test("losing every connection fails only the write in flight", async () => {
  const location = await storeLocation();
  const store = await openTestStore(location);
  const name = new URL(location.databaseUrl).searchParams.get("application_name");
  const interrupted = store.write(async (tx) => {
    await tx.insertInto("settings").values({ name: "lost", value: "1" }).execute();
    await queryAt(SERVER, "select pg_terminate_backend(pid, 60000) from pg_stat_activity where application_name = $1", [
      name,
    ]);
  });
  await expect(interrupted).rejects.toThrow(/connection/i);

  await store.write((tx) => tx.insertInto("settings").values({ name: "saved", value: "1" }).execute());
  expect(await store.db.selectFrom("settings").select("name").execute()).toEqual([{ name: "saved" }]);
});

test("the planner knows of an import as soon as it is stored", async () => {
  const store = await openTestStore();
  await storePassages(store, "docs", "organisation", Array(500).fill({ terms: ["a"] }));
  const estimates = sql`select reltuples from pg_class
    where oid in ('sources'::regclass, 'passages'::regclass) order by reltuples`;
  expect((await estimates.execute(store.db)).rows).toEqual([{ reltuples: 1 }, { reltuples: 500 }]);
});

test("a transaction that changes many readers notes a change to all just once, and the next notes its own", async () => {
  const store = await openTestStore();
  const grant = (from) =>
    store.write((tx) =>
      storeAudience(
        tx,
        Array.from({ length: 50 }, (_, at) => `group:team-${from + at}`),
      ),
    );
  const before = await currentRevision(store.db);
  await grant(0);
  expect([await currentRevision(store.db), await changedSince(store.db, before)]).toEqual([before + 1, "everything"]);
  await grant(100);
  expect(await currentRevision(store.db)).toBe(before + 2);
});
