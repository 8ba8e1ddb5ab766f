// `npm run record:brain` keeps a brain as this version makes it, for test/released-brains.test.ts.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { backUp, restore } from "../../src/root/index.ts";
import { VERSION } from "../../src/text/version.ts";
import { brainEnv, openBrainAt, scratchFolder } from "../support/brain.ts";
import { findPostgresBin, queryAt, startPostgres } from "../support/postgres-server.ts";
import { fillBrain } from "./fill-brain.ts";
import { BRAIN_ENV, BRAINS, DUMPED_SCHEMA, FILES } from "./released-brain.ts";

/** Worked out on each call, or worded for people, so a later release may change them. */
const UNPROMISED = ["notices", "next_step", "explanation", "uncertainty", "warnings", "summary", "preview", "diff"];

test(`record the brain of ${VERSION}`, async () => {
  const env = await brainEnv(BRAIN_ENV);
  const database = join(env.ONRECORD_HOME, "brain.db");
  const brain = await openBrainAt(env);
  const reads = await fillBrain(brain);
  moveFolders(database);
  await brain.audit.flush();

  const scratch = scratchFolder();
  const [copy, backup] = [join(scratch, "copy.db"), join(scratch, "backup")];
  withDatabase(database, (db) => db.prepare("vacuum into ?").run(copy));
  // A vacuum gives a file with a rollback journal, which no brain has.
  withDatabase(copy, (db) => db.pragma("journal_mode = wal"));
  await backUp(backup, { env });
  const files = {
    [FILES.sqlite]: gzipSync(readFileSync(copy)),
    [FILES.backup]: readFileSync(backup),
    [FILES.postgres]: gzipSync(await dumpOfRestored(backup)),
  };

  const replies = [];
  for (const [action, input, fields] of reads) {
    const whole = await brain.call(action, input);
    replies.push({
      action,
      input,
      reply: fields ? Object.fromEntries(fields.map((name) => [name, whole[name]])) : whole,
    });
  }
  const json = JSON.stringify({ made_at: new Date(), replies }, (key, value) =>
    UNPROMISED.includes(key) ? undefined : value,
  );

  for (const text of [json, ...Object.values(files).map((bytes) => gunzipSync(bytes).toString())])
    for (const path of [tmpdir(), homedir(), process.cwd()]) expect(text.includes(path), `holds ${path}`).toBe(false);
  mkdirSync(join(BRAINS, VERSION), { recursive: true });
  for (const [name, content] of Object.entries({ ...files, [FILES.replies]: json }))
    writeFileSync(join(BRAINS, VERSION, name), content);
});

function withDatabase(file, use) {
  const db = new Database(file);
  use(db);
  db.close();
}

/** The one change that is not made through an action: no path of this machine may stay. */
function moveFolders(database) {
  withDatabase(database, (db) => db.exec("update sources set location = '/srv/' || name where provider = 'folder'"));
}

async function dumpOfRestored(backup) {
  const bin = findPostgresBin();
  if (!bin) throw new Error("This needs PostgreSQL's programs, as the tests do. See docs/postgresql.md.");
  const server = await startPostgres(bin);
  onTestFinished(server.stop);
  await queryAt(server.url, `create extension vector schema public; create schema ${DUMPED_SCHEMA}`);
  const url = new URL(server.url);
  url.searchParams.set("options", `--search_path=${DUMPED_SCHEMA},public`);
  await restore(backup, { env: await brainEnv({ ...BRAIN_ENV, ONRECORD_DATABASE_URL: url.href }) });

  const options = ["--schema", DUMPED_SCHEMA, "--rows-per-insert=100", "--no-owner", "--no-privileges"];
  const dump = execFileSync(join(bin, "pg_dump"), [...options, server.url], { encoding: "utf8" });
  // What is left loads through any client, on older servers too, into a schema that exists.
  return dump.replace(/^(?:\\(?:un)?restrict |SET transaction_timeout |CREATE SCHEMA ).*\n/gm, "");
}
