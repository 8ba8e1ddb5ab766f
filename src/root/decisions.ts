import { createView, Directory, type View } from "../access/index.ts";
import {
  Alerts,
  DecisionLogs,
  decisionAlerts,
  decisionAnswerer,
  decisionCheck,
  decisionDraftDelete,
  decisionDraftList,
  decisionDraftSave,
  decisionGet,
  decisionLint,
  decisionList,
  decisionTimeline,
  historyImport,
  ownersOf,
  standingJudge,
  standingPolicy,
} from "../decisions/index.ts";
import type { Graphs } from "../graph/index.ts";
import { type HistoryReport, loadHistoryImport, ProposalStore } from "../ingest/index.ts";
import type { Supervision } from "../text/progress.ts";
import type { Extension, Parts } from "./extension.ts";

export const DECISION_ACTIONS = [
  decisionGet,
  decisionCheck,
  decisionList,
  decisionTimeline,
  decisionLint,
  decisionDraftSave,
  decisionDraftList,
  decisionDraftDelete,
  decisionAlerts,
  historyImport,
] as const;

interface DecisionServices {
  decisions: DecisionLogs;
  proposals: ProposalStore;
  alerts: Alerts;
  judgeStanding: ReturnType<typeof standingJudge>;
  ownersOf(view: View, title: string): ReturnType<typeof ownersOf>;
  importHistory(
    folder: string,
    documents: { id: number; path: string }[],
    supervision: Supervision,
  ): Promise<HistoryReport>;
}

export function wireDecisions(
  { env, store, settings, models, assembled }: Parts,
  graphs: Graphs,
): Extension & { services: DecisionServices } {
  const decisions = new DecisionLogs(settings);
  const proposals = new ProposalStore(store);
  const directory = new Directory(store);
  const owners: DecisionServices["ownersOf"] = (view, title) => ownersOf(graphs, view, title);
  const alerts = new Alerts({
    env,
    settings,
    proposals,
    viewFor: (principal) => createView(store, principal),
    assembled: () => ({ ...assembled(), decisions, models, directory, ownersOf: owners }),
  });
  return {
    listeners: [alerts.onSync],
    policies: [standingPolicy(decisions)],
    answerers: [decisionAnswerer(decisions)],
    jobs: alerts.jobs(),
    services: {
      decisions,
      proposals,
      alerts,
      ownersOf: owners,
      judgeStanding: standingJudge(decisions),
      async importHistory(folder, documents, supervision) {
        const { importHistory } = await loadHistoryImport();
        return importHistory(store, folder, documents, await assembled().ingest.pipeline(), supervision);
      },
    },
  };
}
