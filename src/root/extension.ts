import type { Dispatch } from "../action/index.ts";
import type { Answerer } from "../answer/index.ts";
import type { EventLog } from "../events/index.ts";
import type { Ingest, SyncListener } from "../ingest/index.ts";
import type { Chore, JobHandler, JobRunner } from "../jobs/index.ts";
import type { Lane, RankingPolicy, Searcher } from "../search/index.ts";
import type { ModelSource, Settings } from "../settings/index.ts";
import type { Store } from "../store/index.ts";

/** What a feature's wiring may use. The store goes only to ingest and the foundations, never to a handler. */
export interface Parts {
  env: NodeJS.ProcessEnv;
  home: string;
  store: Store;
  settings: Settings;
  models: ModelSource;
  events: EventLog;
  /** Hears of faults that fail no call. */
  onWarning(message: string): void;
  /** The parts that are themselves built from the extensions; callable once the brain is open. */
  assembled(): { ingest: Ingest; searcher: Searcher; jobs: JobRunner; dispatch: Dispatch };
}

/** What a feature hands to ingest, search and ask, which import none of the features. */
export interface Extension {
  listeners?: SyncListener[];
  lanes?: Lane[];
  policies?: RankingPolicy[];
  answerers?: Answerer[];
  jobs?: JobHandler[];
  chores?: Chore[];
}
