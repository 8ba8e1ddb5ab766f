import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type LocalBrain, openBrain } from "../../src/index.ts";
import { messageOf } from "../../src/text/errors.ts";
import { pagesOfTeam, writePages } from "../linking/wiki.ts";
import { drawsFrom, writeGeneratedDocuments } from "../support/generated-text.ts";
import { runCommand, serve } from "../support/processes.ts";
import type { Scratch } from "../support/scratch.ts";
import { type Caller, connect, requireAllLanes } from "./client.ts";
import { IMPORT_NOTE, TASKS, type Task, WIKI } from "./tasks.ts";

export interface LoadOptions {
  clients: number;
  seconds: number;
  /** The size of the wiki that the clients ask about, at twenty pages a team. */
  teams: number;
  /** The size of each folder that is imported meanwhile: this many teams, and as many long documents. */
  teamsPerImport: number;
}

export interface LoadReport {
  /** For each task, the milliseconds of every call that succeeded. */
  latencies: Map<string, number[]>;
  /** From the clients, the server's log and the import, and any acknowledged note that is not there afterwards. */
  errors: string[];
  /** Until the last call returned. */
  seconds: number;
  documentsImported: number;
  peakServerBytes: number;
  queues: { name: string; peak: number; limit: number }[];
}

const MIX = TASKS.flatMap((task) => Array.from({ length: task.share }, (): Task => task));

/** Each client calls again as soon as it has its reply, while another process imports one folder after another. */
export async function runLoad({ folder, env }: Scratch, options: LoadOptions): Promise<LoadReport> {
  for (let team = 0; team < options.teams; team++) writePages(join(folder, WIKI), pagesOfTeam(team));
  await runCommand(["add", join(folder, WIKI), "--audience", "group:staff"], env);
  const brain = await openBrain({ env });
  const server = await serve(env);
  const over = new AbortController();
  try {
    const callers: Caller[] = [];
    for (let number = 0; number < options.clients; number++)
      callers.push(await connect(number % 2 ? "mcp" : "http", server.url, await tokenFor(brain, number)));
    const metrics = metricsReader(server.url, await tokenFor(brain, options.clients));
    const latencies = new Map(TASKS.map(({ name }): [string, number[]] => [name, []]));
    const errors: string[] = [];
    const noteError = (error: unknown): void => void errors.push(messageOf(error));

    const importing = importUntil(over.signal, { folder, env }, options).catch(noteError);
    const watching = peakMemoryUntil(over.signal, metrics, noteError);
    const startedAt = performance.now();
    // However short the time, the clients go on until the import has written beside them.
    let isOver = false;
    const ending = sleep(options.seconds * 1000).then(async () => {
      while (errors.length === 0 && (await documentsIn(brain, "import-")) === 0) await sleep(100);
    });
    void ending.catch(noteError).then(() => (isOver = true));
    let serial = 0;
    await Promise.all(
      callers.map(async (caller, number) => {
        const draw = drawsFrom(number);
        for (let turn = number; !isOver; turn += 7) {
          const task = MIX[turn % MIX.length] ?? IMPORT_NOTE;
          await perform(task, caller, Math.floor(draw() * options.teams), serial++).then(
            (elapsed) => latencies.get(task.name)?.push(elapsed),
            (error: unknown) => errors.push(`${task.name}: ${messageOf(error)}`),
          );
        }
        await caller.close();
      }),
    );
    const seconds = (performance.now() - startedAt) / 1000;
    over.abort();
    await importing;

    const [notes, acknowledged] = [await documentsIn(brain, "captures-"), latencies.get(IMPORT_NOTE.name)?.length];
    if (notes !== acknowledged) errors.push(`${acknowledged} notes were acknowledged, and ${notes} are stored.`);
    return {
      latencies,
      errors: [...errors, ...server.complaints],
      seconds,
      documentsImported: await documentsIn(brain, "import-"),
      peakServerBytes: await watching,
      queues: queuesIn(await metrics()),
    };
  } finally {
    over.abort();
    await server.stop();
    await brain.close();
  }
}

async function perform(task: Task, caller: Caller, team: number, serial: number): Promise<number> {
  const startedAt = performance.now();
  const reply = await caller.call(task.action, task.input(team, serial));
  const elapsed = performance.now() - startedAt;
  requireAllLanes(reply);
  if (!task.reply(team).safeParse(reply).success) throw new Error(`wrong reply ${JSON.stringify(reply)}`);
  return elapsed;
}

/** Half of the clients see what is being imported. Each also sees its own notes, so no two views are the same. */
async function tokenFor(brain: LocalBrain, number: number): Promise<string> {
  const groups = number % 4 < 2 ? ["staff", "imports"] : ["staff"];
  return (await brain.call("token_create", { name: `client-${number}`, roles: ["reader", "writer"], groups })).token;
}

async function importUntil(signal: AbortSignal, { folder, env }: Scratch, options: LoadOptions): Promise<void> {
  for (let round = 0; !signal.aborted; round++) {
    const source = join(folder, `import-${round}`);
    const first = options.teams + round * options.teamsPerImport;
    const teams = Array.from({ length: options.teamsPerImport }, (_, offset) => first + offset);
    for (const team of teams) writePages(source, pagesOfTeam(team));
    writeGeneratedDocuments(source, teams);
    await runCommand(["add", source, "--audience", "group:imports"], env, signal);
  }
}

async function documentsIn(brain: LocalBrain, prefix: string): Promise<number> {
  const { sources } = await brain.call("list_sources", {});
  return sources.filter(({ name }) => name.startsWith(prefix)).reduce((sum, { documents }) => sum + documents, 0);
}

function metricsReader(url: string, token: string): () => Promise<string> {
  return async () => {
    const response = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
    if (!response.ok) throw new Error(`/metrics answered ${response.status}`);
    return response.text();
  };
}

async function peakMemoryUntil(
  signal: AbortSignal,
  metrics: () => Promise<string>,
  onError: (error: unknown) => void,
): Promise<number> {
  let peak = 0;
  while (!signal.aborted) {
    const text = await metrics().catch(onError);
    peak = Math.max(peak, Number(/^process_resident_memory_bytes (\S+)/m.exec(text ?? "")?.[1] ?? 0));
    await sleep(500);
  }
  return peak;
}

function queuesIn(metrics: string): LoadReport["queues"] {
  const figures = (figure: string): RegExpExecArray[] => [
    ...metrics.matchAll(new RegExp(`^onrecord_queue_${figure}\\{queue="(\\w+)"\\} (\\d+)`, "gm")),
  ];
  const limits = new Map(figures("limit").map(([, name, limit]) => [name, Number(limit)]));
  return figures("peak").map(([, name = "", peak]) => ({ name, peak: Number(peak), limit: limits.get(name) ?? 0 }));
}
