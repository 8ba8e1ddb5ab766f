import type { Directory, View } from "../access/index.ts";
import type { Searcher } from "../search/index.ts";
import type { ModelSource } from "../settings/index.ts";
import type { DecisionLogs } from "./decision-logs.ts";

export interface Owner {
  name: string;
  /** What they own, and where that is said. */
  of: string;
  citation: string;
}

/** What a check of a proposal needs. */
export interface CheckServices {
  decisions: DecisionLogs;
  searcher: Searcher;
  models: ModelSource;
  directory: Directory;
  /** The present owners of what a record's title names. */
  ownersOf(view: View, title: string): Promise<Owner[]>;
}
