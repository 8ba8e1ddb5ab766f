import { rmSync } from "node:fs";
import { join } from "node:path";
import { text as bodyOf } from "node:stream/consumers";
import { expect, test } from "vitest";
import { newBrain, person, REAL_MODELS, writeFiles } from "./support/brain.ts";
import { runCli } from "./support/cli.ts";
import { startHttpServer } from "./support/fake-http-server.ts";
import { adr, listed } from "./support/records.ts";

const STORAGE = adr(1, "Store invoices in Postgres", { decision: "We will store invoices in Postgres tables." });
const RECORDS = {
  ...STORAGE,
  ...adr(2, "Write services in Go"),
  ...adr(3, "Host the wiki on tape", { status: "Rejected" }),
};
const REVERSAL = "We should stop storing invoices in Postgres.";

test("the relation depends on the proposal, and a harmless one raises nothing", async () => {
  const brain = await newBrain();
  await brain.add({ ...RECORDS, "teams.md": "# Teams\n\nThe Ledger team owns Invoices.\n" });
  await brain.call("person_create", { name: "bo.chen@example.com", roles: ["reader"] });
  await brain.call("principal_deactivate", { name: "bo.chen@example.com" });
  const check = async (text) => (await brain.call("decision_check", { text })).collisions;
  const relations = async (text) => (await check(text)).map(({ decision, relation }) => `${relation} ${decision.id}`);
  expect(await relations("Let us store invoices in Postgres.")).toEqual(["repeats 0001"]);
  expect(await relations(REVERSAL)).toEqual(["contradicts 0001"]);
  expect(await relations("Replace Postgres with DynamoDB as the store for invoices.")).toEqual(["replaces 0001"]);
  expect(await relations("I suggest that invoices live in a Postgres database, for its strong guarantees.")).toEqual([
    "repeats 0001",
  ]);
  expect(await relations("Store invoices in DynamoDB instead of Postgres.")).toEqual(["replaces 0001"]);
  expect(await relations("Host our wiki on tape.")).toEqual(["repeats 0003"]);
  expect(await relations("Buy a plant for the lobby.")).toEqual([]);
  expect(await relations(Object.values(STORAGE)[0])).toEqual([]);
  expect(await check("# Rust\n\nSupersedes: ADR-2\n\nOxidise everything.")).toMatchObject([
    { relation: "replaces", origin: "declared" },
  ]);
  expect((await check(REVERSAL))[0]).toMatchObject({
    quote: "We will store invoices in Postgres tables.",
    contacts: [
      { name: "Ada Lind", role: "author at the time", departed: false },
      { name: "Bo Chen", role: "author at the time", departed: true },
      { name: expect.stringContaining("Ledger"), role: "current owner" },
    ],
  });
  await expect(check(" ")).rejects.toThrow(/empty/);
});

test("the local models match a proposal that shares few words with the record", async () => {
  const brain = await newBrain(REAL_MODELS);
  await brain.add(RECORDS);
  const check = (text) => brain.call("decision_check", { text });
  const { collisions, lanes } = await check(
    "Customer bills should be saved as flat files, outside the PostgreSQL database.",
  );
  expect(lanes.rerank.status).toBe("ok");
  expect(collisions).toMatchObject([{ decision: { id: "0001" }, relation: "contradicts" }]);
  expect((await check("Buy a plant for the lobby.")).collisions).toEqual([]);
});

test("a draft is saved once, changes no record, supports no answer and keeps to its evidence's audience", async () => {
  const brain = await newBrain();
  await brain.add(RECORDS, { audience: ["ada"] });
  const [ada, eve] = ["ada", "eve"].map((name) => brain.as(person(name, { roles: ["reader", "writer"] })));
  const draft = { id: "ledger", text: "Keep invoices in Zanzibase.", replaces: ["ADR 1"] };
  expect(await ada("decision_draft_save", draft)).toMatchObject({
    label: "PROPOSAL",
    state: "indexed",
    unchanged: false,
    proposes_to_replace: [`docs:${Object.keys(STORAGE)[0]}`],
  });
  expect(await ada("decision_draft_save", draft)).toMatchObject({ unchanged: true });
  await expect(ada("decision_draft_save", { ...draft, text: "Other." })).rejects.toMatchObject({ code: "conflict" });
  expect(await ada("decision_get", { id: "ADR 1" })).toMatchObject({
    in_force: true,
    superseded_by: [],
    proposals: ["ledger"],
  });
  expect((await ada("ask", { question: "What is kept in Zanzibase?" })).answer).not.toContain("Zanzibase");
  expect((await ada("decision_alerts", {})).alerts).toMatchObject([{ proposal: "PROPOSAL ledger" }]);
  expect([await eve("decision_draft_list", {}), await eve("decision_alerts", {})]).toEqual([
    { drafts: [] },
    { alerts: [] },
  ]);
  await ada("decision_draft_delete", { id: "ledger" });
  expect((await ada("decision_alerts", {})).alerts).toEqual([]);
});

test("a synced proposal raises one alert, which the webhook hears only within its audience", async () => {
  const heard = [];
  const { url } = await startHttpServer(async (request, response) => {
    heard.push(JSON.parse(await bodyOf(request)));
    response.end();
  });
  const brain = await newBrain({ ONRECORD_ALERT_WEBHOOK_URL: url, NO_PROXY: "127.0.0.1", no_proxy: "127.0.0.1" });
  const proposal = (more) => adr(4, "Stop storing invoices in Postgres", { status: "Proposed", more });
  const path = writeFiles(RECORDS);
  for (const files of [{}, proposal(""), proposal("\nAn afterthought.\n")])
    await brain.call("add_folder", { path: writeFiles(files, path) });
  await brain.add({ ...RECORDS, ...proposal("") }, { name: "closed", audience: ["group:core"] });
  expect((await brain.call("decision_alerts", {})).alerts.map(({ delivered_at }) => delivered_at !== null)).toEqual([
    false,
    true,
  ]);
  expect(heard).toMatchObject([{ alert: { collisions: [{ source: "docs", relation: "contradicts" }] } }]);
  expect((await listed(brain.call, { source: "docs" }))["0001"]).toMatchObject({ in_force: true, superseded_by: [] });

  rmSync(join(path, Object.keys(STORAGE)[0]));
  await brain.call("add_folder", { path });
  expect((await brain.call("decision_alerts", {})).alerts).toMatchObject([
    { proposal: expect.stringMatching(/^closed:/) },
  ]);
});

test("the command line gates a pull request and draws a chain", async () => {
  const brain = await newBrain();
  await brain.add({ ...RECORDS, ...adr(5, "Say <b>", { status: "Accepted\n\nSupersedes ADR 2" }) });
  const cwd = writeFiles({ "a,b.md": REVERSAL });
  const [gate, quiet, diagram] = await Promise.all([
    runCli(brain.env, ["check", "a,b.md", "--github"], { cwd }),
    runCli(brain.env, ["check", "-"], { input: "Buy a plant." }),
    runCli(brain.env, ["decisions", "timeline", "ADR", "2", "--mermaid"]),
  ]);
  expect(gate).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::error file=a%2Cb.md,line=1,title=contradicts [^\n]+\n$/),
  });
  expect(quiet.status).toBe(0);
  expect(diagram.stdout).toMatch(/Say.*r1 -->\|supersedes\| r0/s);
});
