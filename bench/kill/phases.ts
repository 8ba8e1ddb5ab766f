import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { memorySave } from "../../src/memory/index.ts";
import { migrate } from "../../src/store/migrate.ts";
import { openDialect } from "../../src/store/open-dialect.ts";
import { serveWorkspace } from "../slack/serve-workspace.ts";
import { Workspace } from "../slack/workspace.ts";
import { generatedDocument, generatedQuery, writeGeneratedDocuments } from "../support/generated-text.ts";
import { type Place, withOpened } from "./brains.ts";

export interface Step {
  action: string;
  input: object;
}

export interface Plan {
  /** None, where the work is opening the brain. */
  steps: Step[];
  /** Each must find something once the work is done. */
  queries: string[];
  /** A step cannot be repeated once it has committed, so a worker makes up what would have followed it. */
  needsWorker?: true;
  close?(): void;
}

/** Fills the brain that each round starts from, and any files in `folder`. */
export type Phase = (place: Place, folder: string) => Promise<Plan>;

const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, at) => from + at);

/** Generated pages, and one with a decision, a link and a line that the privacy screen holds. */
function writeCorpus(folder: string, numbers: number[]): string {
  writeGeneratedDocuments(folder, numbers);
  const decision = `# ADR-0002: Queues ${numbers[0]}\n\nStatus: Accepted\nDate: 2024-01-02\nSupersedes: ADR-0001\n\n## Decision\n\nWe will run billing on queues. The Ledger team owns Billing.\n\n## Pay\n\nIvo's salary is $90k.\n`;
  writeFileSync(join(folder, "0002-queues.md"), decision);
  return folder;
}

/** Edits, deletes, renames and adds pages in a corpus of the first twenty. */
function changeCorpus(folder: string): void {
  const page = (number: number): string => join(folder, "shelf-0", `page-${number}.md`);
  for (const number of range(0, 10)) writeFileSync(page(number), generatedDocument(100 + number));
  for (const number of range(10, 14)) rmSync(page(number));
  renameSync(page(14), page(40));
  writeGeneratedDocuments(folder, range(20, 32));
}

/** The sync comes second, so that there is something acknowledged for a kill to lose. */
function syncOf(source: string, folder: string): Step[] {
  const notes = join(folder, "notes");
  writeGeneratedDocuments(notes, [60]);
  return [
    { action: "add_folder", input: { path: notes } },
    { action: "source_sync", input: { source } },
  ];
}

const SYNC_QUERIES = [100, 14, 25].map(generatedQuery);

const importing: Phase = async (place, folder) => {
  await withOpened(place, async () => {});
  const steps = [range(0, 10), range(10, 55)].map((numbers, at) => ({
    action: "add_folder",
    input: { path: writeCorpus(join(folder, `docs-${at}`), numbers), embed: false },
  }));
  return { steps, queries: [3, 20, 54].map(generatedQuery) };
};

const embedding: Phase = async (place, folder) => {
  const paths = [range(0, 5), range(5, 55)].map((numbers, at) => writeCorpus(join(folder, `docs-${at}`), numbers));
  await withOpened(place, async ({ call }) => {
    for (const path of paths) await call("add_folder", { path, embed: false });
  });
  return {
    steps: paths.map((path) => ({ action: "add_folder", input: { path } })),
    queries: [3, 20, 54].map(generatedQuery),
  };
};

const approval: Phase = (place) =>
  withOpened(place, async ({ brain, call }) => {
    await call("token_create", { name: "bot", roles: ["reader", "writer"] });
    await call("settings_update", { review: "agents" });
    await call(memorySave.name, { key: "fact-0", body: "Lunch is at noon." });
    const bot = await brain.directory.find("bot");
    if (!bot) throw new Error("The agent was not created.");
    const steps: Step[] = [];
    for (const [at, meal] of ["Lunch", "Tea", "Breakfast", "Supper"].entries()) {
      const draft = { key: `fact-${at}`, body: `${meal} is served in room ${at + 1}.` };
      const { proposal } = await brain.dispatch(bot, memorySave.name, draft);
      steps.push({ action: "memory_review", input: { proposal, decision: "approve" } });
    }
    return { steps, queries: ["lunch", "supper room"], needsWorker: true };
  });

/** From the first schema to the latest, with enough rows that copying the file takes a moment. */
const migration: Phase = async (place) => {
  const dialect = await openDialect(place);
  await migrate(dialect, 1);
  const entry = {
    at: "2026-01-01",
    principal: "ada",
    action: "search",
    allowed: 1,
    outcome: "ok",
    via: "seed",
  } as const;
  await dialect.write(async (tx) => {
    await tx.insertInto("settings").values({ name: "guidance", value: '"Be brief."' }).execute();
    await tx
      .insertInto("audit")
      .values(range(0, 300).map((number) => ({ ...entry, details: generatedDocument(number) })))
      .execute();
  });
  await dialect.close();
  return { steps: [], queries: [] };
};

const folderSync: Phase = async (place, folder) => {
  const path = writeCorpus(join(folder, "docs"), range(0, 20));
  await withOpened(place, ({ call }) => call("add_folder", { path }));
  changeCorpus(path);
  return { steps: syncOf("docs", folder), queries: SYNC_QUERIES };
};

const gitSync: Phase = async (place, folder) => {
  const cwd = join(folder, "docs");
  mkdirSync(cwd);
  const commit = (): void => {
    const identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com", "-c", "commit.gpgsign=false"];
    for (const args of [
      ["init", "-q"],
      ["add", "-A"],
      [...identity, "commit", "-qm", "Change"],
    ])
      execFileSync("git", args, { cwd });
  };
  writeCorpus(cwd, range(0, 20));
  commit();
  await withOpened(place, ({ call }) => call("add_folder", { path: pathToFileURL(cwd).href, name: "docs" }));
  changeCorpus(cwd);
  commit();
  return { steps: syncOf("docs", folder), queries: SYNC_QUERIES };
};

const slackSync: Phase = async (place, folder) => {
  const workspace = new Workspace(200);
  const { url, close } = await serveWorkspace(workspace);
  const config = { channels: workspace.channels.slice(0, 6), base_url: url };
  await withOpened(place, ({ call }) => call("source_create", { name: "slack", provider: "slack", config }));
  return { steps: syncOf("slack", folder), queries: ["lo mi"], close };
};

export const PHASES = {
  import: importing,
  embedding,
  approval,
  migration,
  "folder-sync": folderSync,
  "git-sync": gitSync,
  "slack-sync": slackSync,
} satisfies Record<string, Phase>;
