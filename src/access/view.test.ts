import { expect, onTestFinished, test } from "vitest";
import { newBrain, person } from "../../test/support/brain.ts";
import { openStore } from "../store/index.ts";
import { createView } from "./index.ts";

async function viewsOf({ env }) {
  const store = await openStore({ home: env.ONRECORD_HOME, databaseUrl: env.ONRECORD_DATABASE_URL });
  onTestFinished(() => store.close());
  return (principal) => createView(store, principal).db;
}

test("a view filters joins, aliases and subqueries, and refuses tables without a rule", async () => {
  const brain = await newBrain();
  await brain.add({ "open.md": "Open." }, { name: "open" });
  await brain.add({ "closed.md": "Closed." }, { name: "closed", audience: [] });
  const db = (await viewsOf(brain))(person("ada"));

  expect(await db.selectFrom("sources").crossJoin("documents as d").select("d.path").execute()).toEqual([
    { path: "open.md" },
  ]);
  const counted = db
    .selectFrom("sources")
    .select((eb) => eb.selectFrom("passages").select(eb.fn.countAll().as("n")).as("n"));
  expect(await counted.execute()).toEqual([{ n: 1 }]);
  await expect(db.selectFrom("tokens").selectAll().execute()).rejects.toThrow(/no visibility rule/);
  await expect(db.deleteFrom("passages").execute()).rejects.toThrow(/only reads/);
  // A query's own set could otherwise take the name of one that the rules rest on.
  const shadowing = db.with("own_audiences", (inner) => inner.selectFrom("sources").select("id"));
  await expect(shadowing.selectFrom("documents").select("path").execute()).rejects.toThrow(/cannot have a WITH/);
});

test("an answer is logged as an event for its asker alone, while they can see its evidence", async () => {
  const brain = await newBrain();
  await brain.add({ "a.md": "The office mascot is called Zibellino." }, { audience: ["ada", "bea"] });
  const viewOf = await viewsOf(brain);
  const eventsOf = (name) => viewOf(person(name)).selectFrom("events").selectAll().execute();
  const question = "What is the office mascot called?";
  const { event } = await brain.as(person("ada"))("ask", { question });

  expect(await eventsOf("ada")).toMatchObject([
    { id: event, kind: "answer", outcome: "answered", input: question, output: expect.stringContaining("Zibellino") },
  ]);
  expect(await eventsOf("bea")).toEqual([]);
  await brain.call("source_unshare", { source: "docs", grants: ["ada"] });
  expect(await eventsOf("ada")).toEqual([]);
});
