import crypto from "node:crypto";
import { rmSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { vi } from "vitest";
import { fakeGranola } from "../connectors/fake-granola.ts";
import { fakeSlack } from "../connectors/fake-slack.ts";
import { serveFake } from "../connectors/serve-fake.ts";
import { writeFiles } from "../support/brain.ts";
import { drafter } from "../support/email.ts";
import { TOKEN_BYTES } from "./released-brain.ts";

const leave = (days) =>
  `---\ndate: 2024-01-10\n---\n\n# Leave\n\nEveryone has ${days} days of annual leave.\n\n## Carrying over\n\nYou can carry over 5 days.\n`;
const record = (title, fields, decision) =>
  `# ${title}\n\n${fields}\n\n## Context\n\nGauges must report their readings.\n\n## Decision\n\n${decision}\n`;

const HANDBOOK = {
  "leave.md": leave("twentyfive"),
  "café/経費.md": "# 経費\n\n経費の精算はポータルから申請してください。\n",
  "pay-bands.md": "# Pay bands\n\nThe bands are reviewed each April.\n",
  "team.md": "# Team\n\nWe ship on Thursdays.\n\n## Changes\n\nOdile's salary is now $143,000.\n",
  "services/klaxon.md": "---\ntype: service\nowner: Ada Okafor\n---\n\n# Klaxon\n\nKlaxon sends the flood alerts.\n",
  "people/ada-okafor.md": "# Ada Okafor\n\nAda Okafor is an engineer.\n",
  // Enough passages to fill a block of the vector index.
  "gauges.md": Array.from({ length: 260 }, (_, n) => `## Gauge ${n}\n\nSite ${n}.\n`).join("\n"),
  "gone.md": "Badgers dig.",
  "spike-filter.ts": "export function isSpike(level: number): boolean {\n  return level > 9;\n}\n",
  "adr/0001-sms.md": record(
    "ADR-0001: Report by SMS",
    "- Status: Accepted\n- Date: 2022-06-21",
    "Gauges will report by SMS.",
  ),
  "adr/0002-mqtt.md": record(
    "ADR-0002: Report by MQTT",
    "- Status: Accepted\n- Date: 2024-09-10\n- Supersedes: ADR-0001",
    "Gauges will report by MQTT.",
  ),
};

/** Invented content for every part of a brain. Returns the calls that read it back, as `[action, input, fields?]`. */
export async function fillBrain(brain) {
  const { call } = brain;
  const callAs = async (name, action, input) => brain.dispatch(await brain.directory.find(name), action, input);
  await call("settings_update", { company_name: "Tarnwick", tone: "formal", review: "everyone" });
  await addPeople(call);
  await addDocuments(call, callAs);
  await addMemory(callAs);
  await addMail(call);
  await connectServices(call);
  const { event } = await call("ask", { question: "How many days can I carry over?" });
  await call("answer_feedback", { event, verdict: "right" });
  const text = record("Go back to SMS", "Supersedes: ADR-0002", "Gauges will report by SMS, and not by MQTT.");
  await call("decision_draft_save", { id: "back-to-sms", text, replaces: ["ADR-0002"] });

  const page = { source: "handbook", path: "leave.md" };
  const { documents } = await call("document_list", { limit: 100 });
  return [
    ["settings_get", {}, ["company_name", "tone", "review"]],
    ...["principal_list", "token_list", "list_sources", "source_policy_list"].map((action) => [action, {}]),
    ...documents.map(({ source, path }) => ["get_document", { source, path }]),
    ["document_read", { ...page, version: 1 }, ["text", "version", "versions"]],
    ["related", { entity: "Klaxon" }],
    ...["decision_list", "decision_draft_list", "decision_alerts"].map((action) => [action, {}]),
    ...["carry-over", "allowance"].map((key) => ["memory_read", { key }]),
    ["memory_pending", {}, ["proposals", "total"]],
    ...["quarantine_list", "capture_list", "distillation_list", "email_gates", "event_export"].map((action) => [
      action,
      {},
    ]),
    ["email_types", { type: "delivery" }],
    ...[1, 2].map((thread) => ["email_thread", { thread }]),
    ["answer_replay", { event }, ["status", "claims"]],
    ...["notes", "slack"].map((source) => ["source_get", { source }]),
    ["identity_list", { source: "notes" }],
    ["audit_tail", { action: "token_create" }],
  ];
}

async function addPeople(call) {
  const chance = crypto.randomBytes;
  const spy = vi.spyOn(crypto, "randomBytes").mockImplementation((size) => (size === 32 ? TOKEN_BYTES : chance(size)));
  syncBuiltinESMExports();
  await call("token_create", { name: "ada", person: true, roles: ["reader", "writer", "reviewer"], groups: ["board"] });
  spy.mockRestore();
  syncBuiltinESMExports();

  const { id } = await call("token_create", { name: "adas-agent", for: "ada", roles: ["reader"] });
  await call("token_revoke", { id });
  await call("person_create", { name: "ben", roles: ["reader", "writer"] });
  await call("person_create", { name: "cy", roles: ["reader"] });
  await call("principal_deactivate", { name: "cy" });
}

async function addDocuments(call, callAs) {
  const path = writeFiles(HANDBOOK);
  await call("add_folder", { path, name: "handbook" });
  const evidence = [{ source: "handbook", path: "leave.md", quote: "Everyone has twentyfive days of annual leave." }];
  const { proposal } = await call("memory_save", { key: "allowance", body: "The allowance is five weeks.", evidence });
  await callAs("ada", "memory_review", { proposal, decision: "approve" });
  writeFiles({ "leave.md": leave("twentyseven") }, path);
  rmSync(join(path, "gone.md"));
  await call("source_sync", { source: "handbook" });
  await call("document_restrict", { source: "handbook", path: "pay-bands.md", grants: ["group:hr"] });
  await call("source_policy_set", { source: "handbook", trust: "blessed", authority: 70 });

  const minutes = writeFiles({ "minutes.md": "# Minutes\n\nThe board will buy the heron sanctuary.\n" });
  await call("add_folder", { path: minutes, name: "board", audience: ["group:board"] });
  await call("source_create", { name: "chat", provider: "manual" });
  for (const content of [
    "Ada: We agreed to move the depot to Leeds.",
    "Privileged and confidential: the otter contract is renewed each May.",
  ])
    await call("import_capture", { kind: "slack", source: "chat", place: "#ops", date: "2025-06-04", content });
}

async function addMemory(callAs) {
  const evidence = [{ source: "handbook", path: "leave.md", quote: "You can carry over 5 days." }];
  for (const body of ["Unused leave carries over.", "Up to 5 days of leave carry over."]) {
    const { proposal } = await callAs("ben", "memory_save", { key: "carry-over", body, evidence });
    await callAs("ada", "memory_review", { proposal, decision: "approve", comment: "Checked." });
  }
  await callAs("ben", "memory_save", { key: "spiders", body: "Spiders stop the rain gauges in June." });
}

async function addMail(call) {
  await call("email_type_save", { type: "delivery", template: "Hello {first_name},\n\nOrder {order} has shipped." });
  const draftReply = drafter(call);
  const { draft, text } = await draftReply({ message_id: "<first@example.com>" });
  await call("email_feedback", { draft, sent: text.replace("Hello", "Hi") });
  await draftReply();
}

/** Paused afterwards, since their addresses will be someone else's. */
async function connectServices(call) {
  const services = [
    ["notes", "granola", fakeGranola, ({ GRANOLA_API_KEY }) => ({ api_key: GRANOLA_API_KEY })],
    ["slack", "slack", fakeSlack, ({ SLACK_BOT_TOKEN }) => ({ token: SLACK_BOT_TOKEN })],
  ];
  for (const [source, provider, create, credentialsIn] of services) {
    const { fake } = await serveFake(create);
    fake.put(1, `The ${provider} rollout is ready.`, new Date("2025-06-17T09:00Z"));
    fake.setReader("ada");
    await call("source_create", { name: source, provider, config: fake.config, credentials: credentialsIn(fake.env) });
    await call("source_sync", { source });
    await call("source_pause", { source });
  }
  await call("identity_map", { source: "notes", identity: "ada@example.com", principal: "ada" });
}
