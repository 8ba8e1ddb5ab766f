export { Ingest, ingestJobs } from "./ingest.ts";
export type { SourceRef } from "./source-registry.ts";
