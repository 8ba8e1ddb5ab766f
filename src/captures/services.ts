import type { Directory } from "../access/index.ts";
import type { Ingest, Quarantine } from "../ingest/index.ts";

export interface CaptureServices {
  ingest: Ingest;
  quarantine: Quarantine;
  directory: Directory;
}
