export type { HistoryReport } from "./import-history.ts";
export { hashOfTextFile, Ingest, ingestJobs, type SyncListener } from "./ingest.ts";
export type { DocumentToLink, Link, Linker, Node } from "./linker.ts";
export { ProposalStore } from "./proposal-store.ts";
export type { SourceRef } from "./source-registry.ts";
export const loadHistoryImport = (): Promise<typeof import("./import-history.ts")> => import("./import-history.ts");
export { Quarantine } from "./quarantine.ts";
export type { Screening } from "./screen-document.ts";
export { isPushProvider, PUSH_PROVIDERS } from "./source-registry.ts";
