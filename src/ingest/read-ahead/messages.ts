import type { Screen } from "../../privacy/index.ts";
import type { Draft } from "../prepare-document.ts";

export interface Request {
  path: string;
  /** Its place on disk. */
  file: string;
  /** A file that still has this hash needs no draft. */
  storedHash: string | undefined;
  classifies: Screen["classifies"];
}

/** One for each request, in their order. Without a draft, the file is left to the main thread. */
export interface Reply {
  draft?: Draft;
}
