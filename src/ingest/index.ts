export type { HistoryReport } from "./import-history.ts";
export { hashOfTextFile, Ingest, ingestJobs, type SyncListener } from "./ingest.ts";
export type { DocumentToLink, Link, Linker, LinkName, Node } from "./linker.ts";
export { isErased } from "./memory/erase-change.ts";
export {
  type Evidence as MemoryEvidence,
  MemoryStore,
  type MemoryTransaction,
  type NewChange as NewMemoryChange,
} from "./memory/memory-store.ts";
export type { Publication } from "./memory/publish-change.ts";
export { type Change as MemoryChange, withInherited } from "./memory/widening.ts";
export { ProposalStore } from "./proposal-store.ts";
export type { SourceRef } from "./source-registry.ts";
export const loadHistoryImport = (): Promise<typeof import("./import-history.ts")> => import("./import-history.ts");
export const loadDraftServer = (): Promise<typeof import("./read-ahead/serve-drafts.ts")> =>
  import("./read-ahead/serve-drafts.ts");
export type { Circle } from "./connections/circles.ts";
export {
  type ConnectedSource,
  type ConnectionSettings,
  ConnectionStore,
  nextSync,
} from "./connections/connection-store.ts";
export { IdentityStore } from "./connections/identity-store.ts";
export { isSyncing } from "./connections/sync-lease.ts";
export type { CollectionRecord, ExpectedItem, ItemRecord, Missed, SyncLedger } from "./connections/sync-ledger.ts";
export { type Distillation, DistillationStore } from "./distillation-store.ts";
export { DraftStore, type GateReach } from "./email/draft-store.ts";
export { MailboxStore } from "./email/mailbox-store.ts";
export { recordRulesVerdict } from "./email/rules-verdict.ts";
export { ThreadStore } from "./email/thread-store.ts";
export { type SavedEmailType, TypeStore } from "./email/type-store.ts";
export type { Pipeline } from "./linker.ts";
export { Quarantine } from "./quarantine.ts";
export { indexEverything } from "./rebuild-indexes.ts";
export type { Screening } from "./screen-document.ts";
export { SourcePolicyStore } from "./source-policy-store.ts";
export { isPushProvider, PUSH_PROVIDERS } from "./source-registry.ts";
