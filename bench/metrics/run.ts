// Times `brain_metrics` on a year of invented events: `npm run bench -- metrics [EVENTS]`.
// It uses a scratch SQLite brain, and no models.
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import type { Insertable } from "kysely";
import { openBrain } from "../../src/index.ts";
import { openStore, type Schema } from "../../src/store/index.ts";
import { DAY_MS, timestamp } from "../../src/text/time.ts";
import { drawsFrom } from "../support/generated-text.ts";
import { millisecondsOf } from "../support/timing.ts";

const YEAR_MS = 365 * DAY_MS;
const total = Number(process.argv[2] ?? 1_000_000);
const home = mkdtempSync(join(tmpdir(), "onrecord-metrics-"));

function eventAt(number: number, draw: () => number): Insertable<Schema["events"]> {
  const topic = (): string => `topic${Math.floor(draw() * draw() * 300)}`;
  return {
    id: randomUUID(),
    kind: "answer",
    principal: `person${number % 500}`,
    created_at: timestamp((number / total - 1) * YEAR_MS),
    outcome: number % 5 === 0 ? "declined" : "answered",
    model: "none",
    latency_ms: 50 + Math.floor(draw() * 3000),
    cost_usd: 0.002,
    input_tokens: 900,
    output_tokens: 120,
    details: JSON.stringify({ provenance: "LOCAL", claims: 2, grounded: 2, dropped: 0 }),
    input: `What is the rule on ${topic()} and ${topic()}?`,
    output: "An answer with its quotes. ".repeat(30),
  };
}

/** Straight into the file, in one transaction. Ids are random, so in small ones every row rewrites a page of their index. */
async function fillLog(): Promise<void> {
  const store = await openStore({ home });
  await store.close();
  const file = new Database(store.location);
  for (const pragma of ["journal_mode = off", "synchronous = off", "cache_size = -400000"]) file.pragma(pragma);
  const draw = drawsFrom(1);
  const columns = Object.keys(eventAt(0, draw));
  const insert = file.prepare(`insert into events (${columns}) values (${columns.map((name) => `@${name}`)})`);
  file.transaction(() => {
    for (let number = 0; number < total; number++) insert.run(eventAt(number, draw));
  })();
  file.close();
}

async function time(label: string, since?: string): Promise<void> {
  const brain = await openBrain({ env: { ONRECORD_HOME: home, ONRECORD_EMBEDDER: "none", ONRECORD_RERANKER: "none" } });
  const startedAt = performance.now();
  const { answers, gaps } = await brain.call("brain_metrics", { since });
  console.log(
    `${label}: ${Math.round(performance.now() - startedAt)} ms for ${answers.total} events and ${gaps.length} gaps`,
  );
  await brain.close();
}

try {
  console.log(`filling the log: ${Math.round(await millisecondsOf(fillLog))} ms`);
  await time("30 days, first call");
  await time("30 days, again");
  await time("the year, first call", "2000-01-01");
  await time("the year, again", "2000-01-01");
} finally {
  rmSync(home, { recursive: true, force: true });
}
