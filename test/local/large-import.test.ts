import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { brainEnv, writeFiles } from "../support/brain.ts";
import { CLI } from "../support/cli.ts";
import { storedText } from "../support/stored-text.ts";

const TOKEN = `ghp_${"k3Vq9Zr7".repeat(5)}`;
const ORDINARY = Object.fromEntries(
  Array.from({ length: 100 }, (_, at) => [
    `notes/${at}.md`,
    `# Note ${at}\n\nDate: 2024-03-01\n\nDepot ${at} opens.\n`,
  ]),
);
const TELLING = {
  "adr/0002-queues.md": "# 2. Use queues\n\nStatus: Accepted\n\nSupersedes [ADR-1](0001-polling.md).\n",
  "audits.md": "# Audits\n\nMara Quill audits Harbour Freight. See `audit_log.ts`.\n",
  "binary.txt": Buffer.alloc(64, 1),
  "deploy.rst": `Deploy\n======\n\nPush with ${TOKEN} on Fridays.\n`,
  "doubtful.md": "# Rota\n\nWilma was seen after her disciplinary, so the rota changed.\n",
  "team.md": "# Team\n\n## Vans\n\nThey are blue.\n\n## Pay\n\nIvo's salary is $90k.\n",
};
const AUDITS = { name: "audits", phrasings: ["{subject} audits {object}"] };

/** Only the built package has a reading thread. */
async function newBrain() {
  const env = await brainEnv();
  const { openBrain } = await import(new URL("index.js", pathToFileURL(CLI)).href);
  const { call, close } = await openBrain({ env });
  onTestFinished(close);
  return { env, call, add: (files) => call("add_folder", { path: writeFiles(files), embed: false }) };
}

/** The paths that reading threads draft from now on. With `dyingAfter`, a thread is ended after that many. */
function watchThreads({ dyingAfter = Infinity } = {}) {
  const drafted = [];
  const watch = (thread) =>
    thread.on("message", ({ draft }) => {
      if (draft && drafted.push(draft.path) === dyingAfter) void thread.terminate();
    });
  process.on("worker", watch);
  onTestFinished(() => void process.off("worker", watch));
  return drafted;
}

function storedOf({ env }) {
  const database = new Database(join(env.ONRECORD_HOME, "brain.db"), { readonly: true });
  onTestFinished(() => void database.close());
  const ofTelling = (columns, table) =>
    database.prepare(`select path, ${columns} from ${table} where path not like 'notes/%' order by 1, 2, 3`).all();
  const joined = (table) => `${table} join documents on documents.id = document_id`;
  return {
    documents: ofTelling("title, date, content_hash, term_count", "documents"),
    passages: ofTelling("first_line, content, vector_key", joined("passages")),
    names: ofTelling("name, strength", `${joined("passages")} join passage_names on passage_id = passages.id`),
    links: ofTelling("type, subject, object, quote, details", joined("links")),
    holds: ofTelling("category, first_line, last_line", "holds"),
  };
}

test.skipIf(availableParallelism() < 2)("a folder read in two threads is stored as one thread stores it", async () => {
  const [small, large] = [await newBrain(), await newBrain()];
  for (const brain of [small, large]) await brain.call("settings_update", { relation_types: [AUDITS] });
  const drafted = watchThreads();
  const alone = await small.add(TELLING);
  expect(drafted).toEqual([]);

  const report = await large.add({ ...TELLING, ...ORDINARY });
  expect(drafted).toEqual(expect.arrayContaining(["audits.md", "deploy.rst", "notes/99.md"]));
  expect(report).toEqual({ ...alone, added: alone.added + 100 });
  expect(report).toMatchObject({ held: [{ path: "team.md" }], skipped: [{ path: "binary.txt" }] });
  expect(storedOf(large)).toEqual(storedOf(small));
  expect(storedOf(large).links.map(({ type }) => type)).toEqual(expect.arrayContaining(["audits", "supersedes"]));
  expect(await storedText(large.env)).not.toMatch(/k3vq9zr7|\$90k/);
});

test.skipIf(availableParallelism() < 2)("an import outlives its reading thread", async () => {
  const brain = await newBrain();
  const drafted = watchThreads({ dyingAfter: 1 });
  expect(await brain.add(ORDINARY)).toMatchObject({ added: 100 });
  expect(drafted.length).toBeGreaterThan(0);
  expect(drafted.length).toBeLessThan(100);
});
