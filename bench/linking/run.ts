// Times graph and decision queries as a generated wiki grows:
// `npm run bench -- linking [--sizes 500,5000,50000] [--database sqlite|postgres]`. It uses no models.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { LOCAL_USER, type Principal } from "../../src/access/index.ts";
import { type Brain, composeBrain } from "../../src/root/index.ts";
import { search } from "../../src/search/index.ts";
import { runCommand } from "../support/processes.ts";
import { databaseKind, withScratch } from "../support/scratch.ts";
import { table, withGrowth } from "../support/table.ts";
import { median, millisecondsOf } from "../support/timing.ts";
import { PROBES, type Probe } from "./probes.ts";
import { PAGES_PER_TEAM, pagesOfTeam, teamName, writePages } from "./wiki.ts";

const WARM_QUERIES = 9;
const EDITS = 3;
/** Every hundredth team is in a source of its own. */
const ONE_IN = 100;

const { values: options } = parseArgs({
  options: { sizes: { type: "string", default: "500,5000,50000" }, database: { type: "string", default: "sqlite" } },
});
const sizes = options.sizes.split(",").map(Number);
const reader = (groups: string[]): Principal => ({
  name: "ada",
  kind: "person",
  owner: null,
  roles: ["reader"],
  groups,
});
const CALLERS = [
  {
    label: "sees all",
    principal: reader(["few", "most"]),
    teamAt: (share: number, teams: number) => Math.floor(share * teams),
  },
  {
    label: "sees 1%",
    principal: reader(["few"]),
    teamAt: (share: number, teams: number) => ONE_IN * Math.floor((share * teams) / ONE_IN),
  },
];

const figures = new Map<string, number[]>();
const note = (name: string, value: number): void => void figures.set(name, [...(figures.get(name) ?? []), value]);

/** A fast wrong answer is no result, so each is checked against what the generator wrote. */
async function timeProbe(brain: Brain, caller: Principal, probe: Probe, team: number): Promise<number> {
  const query = probe.query(team);
  const startedAt = performance.now();
  const reply = await brain.dispatch(caller, search.name, { query, mode: "keyword" });
  const elapsed = performance.now() - startedAt;
  if (!probe.isRight(search.output.parse(reply), team)) throw new Error(`"${query}" got ${JSON.stringify(reply)}`);
  return elapsed;
}

async function timeQueries(env: NodeJS.ProcessEnv, teams: number, edit: () => Promise<void>): Promise<void> {
  for (const { label, principal, teamAt } of CALLERS) {
    for (const probe of PROBES) {
      const brain = await composeBrain({ env });
      const time = (share: number): Promise<number> => timeProbe(brain, principal, probe, teamAt(share, teams));
      note(`${probe.name}, ${label}: first, ms`, await time(0.5));
      const warm: number[] = [];
      for (let turn = 1; turn <= WARM_QUERIES; turn++) warm.push(await time(turn / (WARM_QUERIES + 1)));
      note(`${probe.name}, ${label}: warm, ms`, median(warm));
      const edited: number[] = [];
      for (let turn = 1; turn <= EDITS; turn++) {
        await edit();
        edited.push(await time(turn / (EDITS + 1)));
      }
      note(`${probe.name}, ${label}: after an edit, ms`, median(edited));
      await brain.close();
    }
  }
}

await withScratch(databaseKind(options.database), async ({ folder, env: scratch }) => {
  const env = { ...scratch, ONRECORD_EMBEDDER: "none", ONRECORD_RERANKER: "none" };
  const editor = await composeBrain({ env });
  let edits = 0;
  // A new record that names a team changes both the graph and the decision log, for both callers.
  const edit = async (): Promise<void> => {
    const text = `# 9000. Keep a register\n\n## Status\n\nAccepted\n\n## Decision\n\n${teamName(0)} keeps it, in edition ${++edits}.\n`;
    writePages(join(folder, "few"), { "registers/adr/9000-keep-a-register.md": text });
    await editor.dispatch(LOCAL_USER, "source_sync", { source: "few" });
  };
  let teams = 0;
  for (const size of sizes) {
    const before = teams;
    for (; teams < size / PAGES_PER_TEAM; teams++)
      writePages(join(folder, teams % ONE_IN === 0 ? "few" : "most"), pagesOfTeam(teams));
    const elapsed = await millisecondsOf(async () => {
      for (const source of ["few", "most"]) {
        const command =
          before === 0 ? ["add", join(folder, source), "--audience", `group:${source}`] : ["sync", source];
        await runCommand(command, env);
      }
    });
    note("import, ms for each new document", elapsed / ((teams - before) * PAGES_PER_TEAM));
    // Loading the code is no part of a first query.
    if (before === 0) for (const probe of PROBES) await timeProbe(editor, LOCAL_USER, probe, 1);
    await timeQueries(env, teams, edit);
    note("peak memory of the queries, MB", process.resourceUsage().maxRSS / 1024);
    console.error(`${size} documents done`);
  }
  await editor.close();
});

console.log(
  table(
    [`Documents, on ${options.database}`, ...sizes.map((size) => size.toLocaleString("en"))],
    [...figures].map(([name, values]) => [name, ...withGrowth(values)]),
  ),
);
