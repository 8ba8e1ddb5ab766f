import { createView, Directory } from "../access/index.ts";
import { createDispatcher, type Dispatch } from "../action/index.ts";
import { AuditLog, EventLog } from "../events/index.ts";
import { Ingest, ingestJobs } from "../ingest/index.ts";
import { JobRunner } from "../jobs/index.ts";
import type { DownloadProgress } from "../models/index.ts";
import { scrubSecrets } from "../privacy/index.ts";
import { identifierLane, keywordLane, outdatedPolicy, Searcher, vectorLane } from "../search/index.ts";
import { ModelSource, Settings } from "../settings/index.ts";
import { openStore } from "../store/index.ts";
import { messageOf } from "../text/errors.ts";
import { ACTIONS } from "./actions.ts";
import { homeFolder } from "./home.ts";

export interface BrainOptions {
  /** Where `ONRECORD_HOME` and the other variables are read. By default, the process's environment. */
  env?: NodeJS.ProcessEnv;
  onDownload?: (progress: DownloadProgress) => void;
  /** Hears of faults that fail no call. By default they go to standard error. */
  onWarning?: (message: string) => void;
}

/** An open brain, for the interfaces that serve it. */
export interface Brain {
  dispatch: Dispatch;
  directory: Directory;
  close(): Promise<void>;
}

/** The composition root: the only place that knows every part. */
export async function composeBrain({
  env = process.env,
  onDownload,
  onWarning = console.error,
}: BrainOptions): Promise<Brain> {
  const home = homeFolder(env);
  const store = await openStore({ home });
  const describeError = (error: unknown): string => scrubSecrets(messageOf(error));

  const settings = new Settings(store);
  const models = new ModelSource(settings, env, onDownload);
  const audit = new AuditLog(store, (message, error) => onWarning(`${message}: ${describeError(error)}`));
  const jobs = new JobRunner(store, ingestJobs(store, models), { describeError });
  const directory = new Directory(store);
  const services = {
    home,
    settings,
    models,
    jobs,
    catalogue: ACTIONS,
    database: { name: store.name, location: store.location, checkIntegrity: store.checkIntegrity },
    events: new EventLog(store),
    ingest: new Ingest(store, models, jobs),
    searcher: new Searcher([keywordLane, vectorLane(models), identifierLane], [outdatedPolicy], models),
  };

  return {
    dispatch: createDispatcher<typeof services>({
      actions: ACTIONS,
      services,
      audit,
      viewFor: (caller) => createView(store, caller),
    }),
    directory,
    async close() {
      await audit.flush();
      await models.close();
      await store.close();
    },
  };
}
