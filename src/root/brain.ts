import { createView, Directory, SignIns, Tokens } from "../access/index.ts";
import { createDispatcher, type Dispatch } from "../action/index.ts";
import { admitPush, type Push } from "../captures/index.ts";
import type { SlackEventReceiver } from "../connections/index.ts";
import { AuditLog, EventLog } from "../events/index.ts";
import { Ingest, ingestJobs } from "../ingest/index.ts";
import { type Chore, JobRunner } from "../jobs/index.ts";
import type { DownloadProgress } from "../models/index.ts";
import { scrubSecrets } from "../privacy/index.ts";
import { identifierLane, keywordLane, outdatedPolicy, Searcher, vectorLane } from "../search/index.ts";
import { ModelSource, Settings } from "../settings/index.ts";
import { openStore, tryWrite } from "../store/index.ts";
import { messageOf } from "../text/errors.ts";
import { MINUTE_MS } from "../text/time.ts";
import type { Queue } from "../text/work-limit.ts";
import { ACTIONS } from "./actions.ts";
import { wireAnswers } from "./answers.ts";
import { wireCaptures } from "./captures.ts";
import { wireConnections } from "./connections.ts";
import { wireDecisions } from "./decisions.ts";
import { wireDistillation } from "./distillation.ts";
import { wireEmail } from "./email.ts";
import type { Extension, Parts } from "./extension.ts";
import { wireFiles } from "./files.ts";
import { wireGraph } from "./graph.ts";
import { guardCalls } from "./guard-calls.ts";
import { homeFolder } from "./home.ts";
import { linkingFor } from "./linkers.ts";
import { wireMemory } from "./memory.ts";
import { withPageLinks } from "./page-links.ts";
import { wirePolicy } from "./policy.ts";
import { wireQuality } from "./quality.ts";

export interface BrainOptions {
  /** Where `ONRECORD_HOME` and the other variables are read. By default, the process's environment. */
  env?: NodeJS.ProcessEnv;
  onDownload?: (progress: DownloadProgress) => void;
  /** Hears of faults that fail no call. By default they go to standard error. */
  onWarning?: (message: string) => void;
}

/** An open brain, for the interfaces that serve it. */
export interface Brain {
  /** The database, for people to read. */
  location: string;
  dispatch: Dispatch;
  directory: Directory;
  tokens: Tokens;
  signIns: SignIns;
  admitPush(source: string, token: string): Promise<Push>;
  receiveSlackEvent: SlackEventReceiver;
  settings: Settings;
  audit: AuditLog;
  jobs: JobRunner;
  modelWork: Queue;
  /** What every worker does from time to time. */
  chores: readonly Chore[];
  /** Rejects when the database does not answer, or when this process must restart to use it. */
  checkHealth(): Promise<void>;
  close(): Promise<void>;
}

/** The composition root: the only place that knows every part. */
export async function composeBrain({
  env = process.env,
  onDownload,
  onWarning = console.error,
}: BrainOptions): Promise<Brain> {
  const home = homeFolder(env);
  const store = await openStore({ home, databaseUrl: env.ONRECORD_DATABASE_URL });
  const describeError = (error: unknown): string => scrubSecrets(messageOf(error));

  const settings = new Settings(store);
  const models = new ModelSource(settings, env, onDownload);
  const audit = new AuditLog(store, (message, error) => onWarning(`${message}: ${describeError(error)}`));
  const events = new EventLog(store);
  const assembled: Parts["assembled"] = () => ({ ingest, searcher, jobs, dispatch });
  const parts: Parts = { env, home, store, settings, models, events, onWarning, assembled };
  const graph = wireGraph(parts);
  const decisions = wireDecisions(parts, graph.services.graphs);
  const files = wireFiles(parts);
  const captures = wireCaptures(parts);
  const memory = wireMemory(parts);
  const policy = wirePolicy(parts);
  const distillation = wireDistillation(parts, memory.services.memory);
  const answers = wireAnswers(parts);
  const email = wireEmail(parts, memory.services.memory);
  const quality = wireQuality(parts, graph, email.services.emailGates.list);
  const connections = wireConnections(parts);
  const extensions: Extension[] = [
    graph,
    decisions,
    files,
    memory,
    policy,
    distillation,
    answers,
    email,
    quality,
    connections,
  ];
  const all = <Item>(pick: (extension: Extension) => Item[] | undefined): Item[] =>
    extensions.flatMap((extension) => pick(extension) ?? []);

  const jobs = new JobRunner(store, [...ingestJobs(store, models), ...all((extension) => extension.jobs)], {
    describeError,
    leaseMs: Number(env.ONRECORD_JOB_LEASE_MS) || undefined,
  });
  const directory = new Directory(store);
  const tokens = new Tokens(store, directory);
  const ingest = new Ingest(store, models, jobs, {
    screening: captures.screening,
    listeners: all((extension) => extension.listeners),
    linking: async () => linkingFor(await settings.read()),
  });
  const searcher = new Searcher(
    [keywordLane, vectorLane(models), identifierLane, ...all((extension) => extension.lanes)],
    [outdatedPolicy, ...all((extension) => extension.policies)],
    models,
  );
  const services = {
    audit,
    directory,
    tokens,
    home,
    settings,
    models,
    jobs,
    catalogue: ACTIONS,
    database: {
      name: store.name,
      location: store.location,
      checkIntegrity: store.checkIntegrity,
      findUpgradeCopy: store.findUpgradeCopy,
      async rebuildIndexes() {
        await store.reindex();
        await ingest.rebuildIndexes();
      },
      tryWrite: () => tryWrite(store),
    },
    events,
    ingest,
    searcher,
    answerers: all((extension) => extension.answerers),
    ...graph.services,
    ...decisions.services,
    ...files.services,
    ...captures.services,
    ...memory.services,
    ...policy.services,
    ...distillation.services,
    ...answers.services,
    ...email.services,
    ...quality.services,
    ...connections.services,
  };
  const unguarded = createDispatcher<typeof services>({
    actions: ACTIONS,
    services,
    audit,
    settings,
    viewFor: (caller) => createView(store, caller),
  });
  const dispatch: Dispatch = guardCalls(unguarded, store);
  const publicUrl = env.ONRECORD_PUBLIC_URL?.replace(/\/$/, "");

  return {
    location: store.location,
    // Without a server's address there is no page to link to; the server links with the one that it was reached at.
    dispatch: publicUrl ? withPageLinks(dispatch, publicUrl) : dispatch,
    directory,
    tokens,
    signIns: new SignIns(store),
    receiveSlackEvent: connections.receiveSlackEvent,
    admitPush: (source, token) => admitPush(ingest, source, token),
    settings,
    audit,
    jobs,
    modelWork: models.work,
    chores: [
      ...all((extension) => extension.chores),
      { everyMs: MINUTE_MS, run: () => captures.services.quarantine.expire() },
      { everyMs: MINUTE_MS, run: () => ingest.queueMissingVectors() },
      { everyMs: 60 * MINUTE_MS, run: async () => audit.forgetOlderThan((await settings.read()).audit_retention_days) },
      { everyMs: 60 * MINUTE_MS, run: () => tokens.forgetEndedSessions() },
    ],
    checkHealth: store.requireCurrent,
    async close() {
      await audit.flush();
      await models.close();
      await store.close();
    },
  };
}
