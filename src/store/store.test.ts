import { fork } from "node:child_process";
import { once } from "node:events";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { DATABASE } from "../../test/support/database.ts";
import { openTestStore, storeLocation, storePassages } from "../../test/support/store.ts";
import { openStore } from "./index.ts";

const rowsOf = (store, table) => store.db.selectFrom(table).selectAll().execute();
const setAll = (store, names) =>
  store.write((tx) =>
    tx
      .insertInto("settings")
      .values(names.map((name) => ({ name, value: "1" })))
      .execute(),
  );

test("a new store is sound, and on the database under test", async () => {
  const store = await openTestStore();
  expect(store.name).toBe(DATABASE);
  expect(await store.checkIntegrity()).toEqual([]);
});

test("processes that open a new store together migrate it once and lose no write", async () => {
  const location = await storeLocation();
  const script = new URL("../../test/support/count-in-store.ts", import.meta.url);
  const children = [1, 2, 3].map(() => fork(script, { execArgv: ["--import", "tsx"] }));
  for (const child of children) onTestFinished(() => void child.kill("SIGKILL"));
  await Promise.all(children.map((child) => once(child, "message")));
  for (const child of children) child.send({ location, times: 40 });

  expect(await Promise.all(children.map(async (child) => (await once(child, "exit"))[0]))).toEqual([0, 0, 0]);
  const store = await openTestStore(location);
  expect(await rowsOf(store, "settings")).toEqual([{ name: "counter", value: "120" }]);
  expect(await rowsOf(store, "migrations")).toHaveLength((await rowsOf(await openTestStore(), "migrations")).length);
});

test("a brain from a newer release is refused and left as it was", async () => {
  const location = await storeLocation();
  const store = await openTestStore(location);
  await setAll(store, ["kept"]);
  await store.write((tx) => tx.insertInto("migrations").values({ number: 999, name: "x", applied_at: "" }).execute());
  const contents = () => Promise.all(["migrations", "settings"].map((table) => rowsOf(store, table)));
  const before = await contents();

  await expect(openStore(location)).rejects.toMatchObject({
    code: "conflict",
    message: expect.stringContaining("newer Onrecord (schema 999"),
  });
  expect(await contents()).toEqual(before);
});

test("readers see nothing of a write before it commits, or after it fails", async () => {
  const store = await openTestStore();
  const failing = store.write(async (tx) => {
    await tx.insertInto("settings").values({ name: "half", value: "1" }).execute();
    expect(await rowsOf(store, "settings")).toEqual([]);
    throw new Error("changed my mind");
  });
  await expect(failing).rejects.toThrow("changed my mind");
  expect(await rowsOf(store, "settings")).toEqual([]);
});

test("text compares by its bytes, in no language", async () => {
  const store = await openTestStore();
  const inOrder = ["B", "a-b", "a.a", "a9", "a:", "aB", "az", "azure", "a{", "z", "é"];
  await setAll(store, inOrder.toReversed());
  const names = store.db.selectFrom("settings").select("name").orderBy("name");
  const read = async (query) => (await query.execute()).map(({ name }) => name);

  expect(await read(names)).toEqual(inOrder);
  expect(await read(names.where("name", ">=", "az").where("name", "<", "a{"))).toEqual(["az", "azure"]);
  expect(await read(names.where("name", "like", "%b"))).toEqual(["a-b"]);
});

test("counts, sums and truths are numbers, and integers may be large", async () => {
  const store = await openTestStore();
  await storePassages(store, "docs", "organisation", [{ terms: ["a"] }, { terms: ["a", "b"] }]);
  const totals = store.db
    .selectFrom("passages")
    .select(sql`count(*)`.as("count"))
    .select(sql`sum(term_count)`.as("sum"))
    .select(sql`avg(term_count)`.as("mean"))
    .select(sql`count(*) > 1`.as("several"))
    .where("first_line", "<", Number.MAX_SAFE_INTEGER);
  expect(await totals.execute()).toEqual([{ count: 2, sum: 3, mean: 1.5, several: 1 }]);
});

test("an empty list and a NUL character are ordinary values", async () => {
  const store = await openTestStore();
  await setAll(store, ["a", "a\0b"]);
  const values = store.db.selectFrom("settings").select("value");
  expect(await values.where("name", "in", []).execute()).toHaveLength(0);
  expect(await values.where("name", "not in", []).execute()).toHaveLength(2);
  expect(await values.where("name", "=", "a\0b").execute()).toHaveLength(1);
});

test("ids are not reused, even after remnants are erased", async () => {
  const store = await openTestStore();
  const [first] = await storePassages(store, "one", "organisation", [{}]);
  await store.write(async (tx) => {
    await store.keywords.remove(tx, [{ id: first }]);
    await tx.deleteFrom("passages").execute();
  });
  await store.eraseRemnants();
  const [second] = await storePassages(store, "two", "organisation", [{}]);
  expect(second).toBeGreaterThan(first);
});
