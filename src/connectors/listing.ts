import type { CaptureDetails } from "../text/capture.ts";

export interface SourceItem {
  /** Its identity in the source, with forward slashes. */
  path: string;
  /** Changes whenever the content may have. Null when only the content can tell. */
  stamp: string | null;
  /** Written so recently that it could change again under the same stamp. */
  isUnsettled?: boolean;
  /** Its place on disk, for formats that are read piece by piece. */
  file?: string;
  /** Where a person can open it. */
  url?: string;
  /** Set when it is a message or a note rather than a file. `read` then gives its text. */
  capture?: CaptureDetails;
  read(): Promise<Uint8Array>;
  /** The date of its last commit, for a document that states none. */
  gitDate(): Promise<string | undefined>;
}

export interface Skipped {
  path: string;
  reason: string;
}

/** What a source holds right now. */
export interface Listing {
  items: SourceItem[];
  skipped: Skipped[];
  /** Files and folders that could not be looked at. Nothing at or under them counts as deleted. */
  unlisted: string[];
  /** The folders that were looked in, for watching. */
  folders?: string[];
  /** Leaves alone the files that failed before and have not changed since. */
  skipsKnownFailures?: boolean;
  /** Its items were sent once and cannot be fetched again, and say nothing of what else the source holds. */
  isPushed?: boolean;
  close(): void;
}
