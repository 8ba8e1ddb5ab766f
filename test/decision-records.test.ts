import { expect, test } from "vitest";
import { newBrain, person } from "./support/brain.ts";
import { adr, inFolder, listed } from "./support/records.ts";

const BODY = "\n\n## Context\n\nA need arose.\n\n## Decision\n\nWe will do it.\n";
const OLD_RECORDS = {
  "mail.rst": "XEP: 1\nTitle: Old\nStatus: Superseded\nSuperseded-By: 2\n\nAbstract\n========\n\nOld ways.\n",
  "front.md": `---\nstatus: superseded\nsuperseded_by: ["0002"]\n---\n# Old${BODY}`,
  "front-file.md": `---\nstatus: superseded\nsupersededBy: 0002-use-queues.md\n---\n# Old${BODY}`,
  "bold.md": `# Old\n\n**Date:** 2020-01-01\n**Status:** ⛔ Superseded by ADR-2\n**Ticket:** OPS-9${BODY}`,
  "bullets.md": `# Old\n\n* Status: superseded by [the queue decision](0002-use-queues.md)\n* Date: 2020-01-01${BODY}`,
  "table.md": `# Old\n\n| Field | Value |\n|---|---|\n| Status | Superseded |\n| Replaced by | ADR 002 |${BODY}`,
  "row.md": `# Old\n\n| Date | Status | Superseded by |\n|---|---|---|\n| 2020-01-01 | Superseded | ADR-2 |${BODY}`,
  "history.md": `# Old\n\n## Status\n\nAccepted\n\nSuperceded by [2. Use queues](./0002-use-queues.md)${BODY}`,
  "struck.md": `# Old\n\n## Status\n\n~~Accepted~~ Superseded on 2021-03-04 by "Use queues"${BODY}`,
  "heading.md": `# Old\n\n## Status: Superseded by 0002${BODY}`,
  "defined.md": `# Old\n\n## Status\n\nReplaced, see [this one][next].${BODY}\n[next]: 0002-use-queues.md\n`,
  "preamble.md": `# Old\n\n\`\`\`\nAuthor: Ada\nStatus: Replaced\nSuperseded-By: 2\n\`\`\`${BODY}`,
  "notice.md": `# Old\n\n> **Note:** This decision has been superseded by [[0002-use-queues]].\n\nStatus: Superseded${BODY}`,
  "fields.rst": "Old\n===\n\n:Status: Replaced by :doc:`0002-use-queues`\n\nContext\n-------\n\nA need.\n",
  "attribute.adoc":
    "= Old\n:status: superseded\n:superseded-by: xref:0002-use-queues.adoc[Queues]\n\n== Context\n\nA need.\n",
};

test("reads the status and the successor in any markup, each log with its own numbers", async () => {
  const brain = await newBrain();
  const logs = Object.entries(OLD_RECORDS).map(([name, text]) =>
    inFolder(name.split(".")[0], { [`0001-old.${name.split(".")[1]}`]: text, ...adr(2, "Use queues") }),
  );
  await brain.add(Object.assign({}, ...logs));
  const { decisions } = await brain.call("decision_list", {});
  const old = decisions.filter(({ path }) => path.includes("0001"));
  const folders = Object.keys(OLD_RECORDS).map((name) => name.split(".")[0]);
  expect(
    Object.fromEntries(
      old.map(({ path, status, superseded_by, missing_successors }) => [
        path.split("/")[0],
        [status, ...superseded_by, ...missing_successors],
      ]),
    ),
  ).toEqual(Object.fromEntries(folders.map((folder) => [folder, ["superseded", `${folder}/0002-use-queues.md`]])));
});

test.each([
  ["## Status\n\n- [ ] Proposed\n- [x] Accepted\n- [ ] Superseded", "accepted"],
  ["## Status\n\nProposed | **Rejected** | Accepted | Superseded", "rejected"],
  ["## Status\n\nAccepted\n\nSuperseded by: N/A\n\nDeprecated: no", "accepted"],
  ["## Status\n\n- 2020-01-01 Accepted\n- 2020-02-01 Deprecated\n- 2021-01-01 Accepted (again)", "accepted"],
  ["## Status\n\n| Date | Status |\n|---|---|\n| 2020-01-01 | Proposed |\n| 2020-02-01 | Accepted |", "accepted"],
  ["## Status\n\nProposed on 1 May, rejected on 9 May", "rejected"],
  ["| Status | Implemented |\n|---|---|\n| **RFC #** | 1 |\n| **Sponsor** | Ada |", "accepted"],
  ["Status: :white_check_mark: Approved", "accepted"],
  ["Stage: discontinued", "withdrawn"],
])("reads %j as %s", async (head, status) => {
  const brain = await newBrain();
  await brain.add({ "0001-old.md": `# Old\n\n${head}${BODY}` });
  expect(Object.values(await listed(brain.call))).toMatchObject([{ status, missing_successors: [] }]);
});

test("without a status field, a tag in the title or the folder gives the status", async () => {
  const brain = await newBrain();
  await brain.add({
    "withdrawn/0001-a.md": `# A${BODY}`,
    "0002-b.md": `# [Rejected] B${BODY}`,
    "0003-c.md": `# C${BODY}`,
  });
  expect(await listed(brain.call)).toMatchObject({
    "0001": { status: "withdrawn" },
    "0002": { status: "rejected" },
    "0003": { status: "unknown" },
  });
});

test("templates, indexes and pages that merely have a status are no records", async () => {
  const brain = await newBrain();
  await brain.add({
    "adr/0000-template.md": `# Title\n\nStatus: Proposed${BODY}`,
    "adr/new.md": `# Title\n\nStatus: proposed | accepted | rejected${BODY}`,
    "adr/README.md": `# Decisions\n\nStatus: Active${BODY}`,
    "leave.md": "---\nstatus: draft\n---\n# Leave\n\nTwenty days.\n",
    "handbook/001-welcome.md": "# Welcome\n\nStatus: Approved\n\n## First day\n\nSay hello.\n",
    "guide/step-1-install.md": "# Install\n\nStatus: Draft\n\nRun it.\n",
    "sales/proposals/acme.md": "# Offer\n\nStatus: Submitted\n\n## Pricing\n\nTen a seat.\n",
    "minutes.md": `# Weekly\n\nStatus: Final\nAttendees: Ada, Bo${BODY}`,
    ...inFolder("adr", adr(1, "Use a mail template")),
  });
  expect(Object.keys(await listed(brain.call))).toEqual(["0001"]);
});

test("keeps status, supersession and force apart, through chains, forks, cycles and gaps", async () => {
  const brain = await newBrain();
  await brain.add({
    ...adr(1, "One", { status: "Accepted\n\nSupersedes: none (but see ADR 3)" }),
    ...adr(2, "Two", { status: "Accepted\n\nSupersedes ADR 1" }),
    ...adr(3, "Three", { status: "Accepted\n\nSupersedes ADR 2" }),
    ...adr(4, "Four", { status: "Accepted", more: "\nThis decision replaces ADR 2.\n" }),
    ...adr(5, "Five", { status: "Draft\n\nSupersedes ADR 3" }),
    ...adr(6, "Six", { status: "Accepted\n\nSupersedes ADR 7" }),
    ...adr(7, "Seven", { status: "Accepted\n\nSupersedes ADR 6" }),
    ...adr(8, "Eight", { status: "Superseded by ADR 99" }),
    ...adr(9, "Nine", {
      status: "Accepted\n\nSupersedes the retry rule in ADR 4.\n\nAmends ADR 3",
      more: "\nAs ADR 1 says. ADR 6 was superseded by ADR 3. This may supersede ADR 6.\n",
    }),
  });
  const records = await listed(brain.call);
  expect(
    Object.values(records)
      .filter(({ in_force }) => in_force)
      .map(({ id }) => Number(id)),
  ).toEqual([3, 4, 6, 7, 9]);
  expect(records["0001"]).toMatchObject({ status: "accepted", superseded_by: ["0002-two.md"] });
  expect(records["0003"].superseded_by).toEqual(["0005-five.md"]);
  expect(records["0004"]).toMatchObject({ superseded_by: [], partly_superseded_by: ["0009-nine.md"] });
  expect(records["0006"].superseded_by).toEqual(["0007-seven.md"]);
  expect(records["0008"].missing_successors).toEqual(["ADR 99"]);
  expect((await brain.call("decision_get", { id: "adr-1" })).current.sort()).toEqual([
    "docs:0003-three.md",
    "docs:0004-four.md",
  ]);
  const { findings } = await brain.call("decision_lint", {});
  expect(new Set(findings.map(({ kind }) => kind))).toEqual(new Set(["gap", "one_sided", "cycle", "cites_replaced"]));
  await expect(brain.call("decision_get", { id: "ADR 50" })).rejects.toMatchObject({ code: "not_found" });
});

test.each([
  [{ status: "Accepted, superseding ADR 1" }, { "0001": ["0002-two.md"] }],
  [{ more: "\n## Related\n\n- ADR 1 (superseded by this decision)\n" }, { "0001": ["0002-two.md"] }],
  [{ more: "\n## Changelog\n\n- 2021-09-14: Superseded by ADR 1\n" }, { "0002": ["0001-one.md"] }],
  [{ more: "\n## Supersedes\n\nThis record does not supersede any other. See ADR 1.\n" }, {}],
  [{ more: "\nIf we grow, this ADR will be superseded by ADR 1.\n" }, {}],
  [{ status: "Accepted\n\nSuperseded by: [ADR-XXXX](link)" }, {}],
])("%j puts %j out of force", async (wording, replaced) => {
  const brain = await newBrain();
  await brain.add({ ...adr(1, "One"), ...adr(2, "Two", wording) });
  const out = Object.values(await listed(brain.call)).filter(({ in_force }) => !in_force);
  expect(Object.fromEntries(out.map(({ id, superseded_by }) => [id, superseded_by]))).toEqual(replaced);
});

test("a number that its own log lacks is a gap, though another log has it", async () => {
  const brain = await newBrain();
  await brain.add({
    ...inFolder("a", adr(1, "One", { status: "Superseded by ADR 2" })),
    ...inFolder("b", { ...adr(1, "Uno"), ...adr(2, "Dos") }),
  });
  expect(await brain.call("decision_get", { id: "a/0001-one.md" })).toMatchObject({
    superseded_by: [],
    missing_successors: ["ADR 2"],
  });
  await expect(brain.call("decision_get", { id: "ADR 1" })).rejects.toThrow(/Several records/);
});

test("a successor that the caller may not see is a gap, and none of its text shows", async () => {
  const brain = await newBrain();
  await brain.add(adr(1, "Host in Dublin", { status: "Superseded by ADR 2" }), { name: "old" });
  await brain.add(adr(2, "Host in Reykjavik"), { name: "new", audience: ["group:core"] });
  await brain.call("settings_update", { paired_sources: ["old:new"] });
  const eve = brain.as(person("eve"));
  expect((await listed(eve))["0001"]).toMatchObject({ in_force: false, missing_successors: ["ADR 2"] });
  const replies = async (call) =>
    JSON.stringify([
      await call("decision_get", { id: "ADR 1" }),
      await call("decision_lint", {}),
      await call("ask", { question: "Why was ADR 1 replaced?" }),
      await call("search", { query: "host in Dublin" }),
      await call("decision_check", { text: "Host in Dublin." }),
    ]);
  expect(await replies(brain.call)).toMatch(/reykjavik/i);
  expect(await replies(eve)).not.toMatch(/reykjavik/i);
});

test("another source supersedes only once paired, and only for those who see it", async () => {
  const brain = await newBrain();
  await brain.add(adr(1, "One"), { name: "old" });
  await brain.add(adr(2, "Two", { status: "Accepted\n\nSupersedes ADR 1" }), { name: "new", audience: ["group:core"] });
  const inForce = async (call) => (await listed(call))["0001"].in_force;
  expect(await inForce(brain.call)).toBe(true);
  await brain.call("settings_update", { paired_sources: ["old:new"] });
  expect(await inForce(brain.call)).toBe(false);
  expect(await inForce(brain.as(person("eve")))).toBe(true);
});

const QUEUES = {
  ...adr(1, "Send invoices through RabbitMQ", {
    status: "Superseded by ADR 2",
    decision: "Invoices travel through the RabbitMQ message broker, our invoice queue.",
  }),
  ...adr(2, "Adopt Kafka", {
    date: "2022-06-01",
    decision: "Invoices travel through Kafka. ADR 1 failed because a lost message could not be replayed.",
    more: "\n## Rejected alternatives\n\nReceipts are archived on magnetic tape.\n\n## Retention (superseded)\n\nTopics are retained for nine weeks.\n",
  }),
};

test("search and ask put the record in force first, unless the old one is asked about", async () => {
  const brain = await newBrain();
  await brain.add(QUEUES);
  const { results } = await brain.call("search", { query: "message broker invoice queue" });
  expect(results[0].decision).toMatchObject({ id: "0002", in_force: true });
  expect(results[1].notices).toEqual(["0001: superseded by 0002"]);
  expect((await brain.call("search", { query: "ADR 1 message broker" })).results[0].decision.id).toBe("0001");
  const ask = (question) => brain.call("ask", { question });
  expect((await ask("What do invoices travel through?")).answer).toMatch(/^(?!.*RabbitMQ).*Kafka/s);
  expect((await ask("Are receipts archived on magnetic tape?")).answer).not.toContain("tape");
  expect((await ask("How many weeks are topics retained?")).answer).not.toContain("nine");
  expect((await ask("What is the status of ADR 2?")).answer).toContain("Accepted");

  const why = await ask("Why was ADR 1 replaced?");
  expect(why.answer).toContain("could not be replayed");
  expect(new Set(why.claims.map(({ citations }) => citations[0].path))).toEqual(new Set(Object.keys(QUEUES)));
  expect(why.graph).toEqual([
    { from: "0002-adopt-kafka.md", type: "supersedes", to: "0001-send-invoices-through-rabbitmq.md" },
  ]);
});

test("when many replaced records match, each that is shown follows its successor", async () => {
  const brain = await newBrain();
  const pairs = Array.from({ length: 12 }, (_, at) => ({
    ...adr(at + 1, `Keep ledger ${at} on tape`, { status: `Superseded by ADR-${at + 13}` }),
    ...adr(at + 13, `Use vault ${at}`),
  }));
  await brain.add(Object.assign({}, ...pairs));
  const { results } = await brain.call("search", { query: "ledger on tape", mode: "keyword", limit: 8 });

  const replaced = results.filter(({ decision }) => !decision.in_force);
  expect(new Set(replaced.map(({ path }) => path)).size).toBeGreaterThan(1);
  for (const result of replaced) {
    const before = results.slice(0, results.indexOf(result)).map(({ decision }) => Number(decision.id));
    expect(before).toContain(Number(result.decision.id) + 12);
  }
});

test("why a proposal was turned down is answered from its own notice", async () => {
  const brain = await newBrain();
  const more = "\n## Rejection notice\n\nNobody on the team could operate a drive, and restores took several days.\n";
  await brain.add(adr(1, "Archive receipts on tape", { status: "Rejected", more }));
  const ask = (question) => brain.call("ask", { question });
  expect((await ask("Why was the plan to archive receipts on tape dropped?")).answer).toMatch(/rejected.*several days/);
  expect((await ask("Why was the plan to archive payslips in the cloud dropped?")).status).toBe("declined");
});

test("why a superseded record was abandoned is answered from its own notice", async () => {
  const brain = await newBrain();
  const status =
    "Superseded by ADR 2\n\nThe drives wore out within a year, and a restore kept two people busy for several days.";
  await brain.add({ ...adr(1, "Archive receipts on tape", { status }), ...adr(2, "Use object storage") });
  for (const question of ["Why was ADR 1 abandoned?", "Why was archiving receipts on tape abandoned?"]) {
    const { answer, claims } = await brain.call("ask", { question });
    expect(answer).toMatch(/^\(0001: superseded by 0002\) The drives wore out/);
    expect(claims[0].citations[0].path).toBe("0001-archive-receipts-on-tape.md");
  }
});

test("a question that only sounds like the past is not answered from a replaced record", async () => {
  const brain = await newBrain();
  await brain.add(QUEUES);
  const ask = async (question) => (await brain.call("ask", { question })).answer;
  expect(await ask("Which message broker is used to send invoices?")).not.toContain("RabbitMQ");
  expect(await ask("Which message broker did we use to send invoices?")).toContain("RabbitMQ");
});

test("an option that was listed and not chosen answers only a question about the options", async () => {
  const brain = await newBrain();
  const more =
    "\n## Considered options\n\n* Gradle: the build cache lives in Artifactory.\n* Bazel: the sandbox blocks network access.\n\n## Why not Make\n\nBuilds run on four shared runners.\n";
  await brain.add(adr(1, "Build tool", { decision: "We build with Bazel.", more }));
  const ask = async (question) => (await brain.call("ask", { question })).answer;
  expect(await ask("Where does the build cache live?")).not.toContain("Artifactory");
  expect(await ask("How many shared runners do builds run on?")).not.toContain("four");
  expect(await ask("What does the sandbox block?")).toContain("network access");
  expect(await ask("Was Gradle considered for the build cache?")).toContain("Artifactory");
});

test("a passage that the successor kept word for word still answers, from the successor", async () => {
  const brain = await newBrain();
  const more =
    "\n## Limits\n\nAn upload may hold at most forty megabytes, and anything larger is refused at the gateway.\n";
  await brain.add({
    ...adr(1, "Upload limits", { status: "Superseded by ADR 2", more }),
    ...adr(2, "Gateway", { more }),
  });
  const { claims } = await brain.call("ask", { question: "How many megabytes may an upload hold?" });
  expect(claims[0].citations[0]).toMatchObject({ path: "0002-gateway.md", quote: expect.stringContaining("forty") });
});

test("a partial supersession shows both records", async () => {
  const brain = await newBrain();
  await brain.add({
    ...adr(1, "Network", { decision: "The office subnet is 10.1.0.0." }),
    ...adr(2, "Renumber", { status: "Accepted\n\nPartly supersedes ADR 1", decision: "Everything moves to 10.9.0.0." }),
  });
  const { answer } = await brain.call("ask", { question: "What is the office subnet?" });
  expect(answer).toMatch(/partly superseded by 0002.*10\.1\.0\.0.*10\.9\.0\.0/s);
});

test("as_of shows what was in force before the successor was written", async () => {
  const brain = await newBrain();
  await brain.add(QUEUES);
  const then = await listed(brain.call, { as_of: "2021-01-01" });
  expect(Object.values(then)).toMatchObject([
    { id: "0001", in_force: true, superseded_by: [], missing_successors: [] },
  ]);
  expect(
    (await brain.call("ask", { question: "What do invoices travel through?", as_of: "2021-01-01" })).answer,
  ).toContain("RabbitMQ");
  await expect(brain.call("search", { query: "x", as_of: "2021-02-30" })).rejects.toThrow(/YYYY-MM-DD/);
});
