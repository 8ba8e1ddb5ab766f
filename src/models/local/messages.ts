import type { LocalSource } from "../model-name.ts";
import type { AnswerSpan, DownloadProgress, TextRole } from "../types.ts";
import type { LocalSettings } from "./local-settings.ts";

export type Task = { source: LocalSource; texts: readonly string[] } & (
  | { kind: "embedder"; role: TextRole }
  | { kind: "reranker"; query: string }
  | { kind: "extractor"; query: string }
);

export type Priority = "query" | "bulk";

export function priorityOf(task: Task): Priority {
  return task.kind === "embedder" && task.role === "passage" ? "bulk" : "query";
}

/** What each kind of model makes of one text. */
export interface Outputs {
  embedder: Float32Array;
  reranker: number;
  extractor: AnswerSpan;
}

export type Output = Outputs[keyof Outputs];

export type Request = { type: "run"; id: number; task: Task; settings: LocalSettings } | { type: "cancel"; id: number };

export type Reply =
  | { type: "done"; id: number; outputs: Output[] }
  | { type: "failed"; id: number; message: string }
  | { type: "progress"; progress: DownloadProgress };
