/** How far a long step has come. */
export interface Progress {
  /** For people: "Reading handbook". */
  step: string;
  done: number;
  total: number;
  unit?: "bytes";
}

/** What long-running work needs from whoever started it. */
export interface Supervision {
  signal: AbortSignal;
  progress(update: Progress): void;
}
