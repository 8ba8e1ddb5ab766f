export { Ingest, ingestJobs, type SyncListener } from "./ingest.ts";
export type { DocumentToLink, Link, Linker, Node } from "./linker.ts";
export type { SourceRef } from "./source-registry.ts";
