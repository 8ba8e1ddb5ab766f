import { messageOf } from "../../text/errors.ts";
import type { LocalSource } from "../model-name.ts";
import type { DownloadProgress } from "../types.ts";
import { embedText } from "./embed-text.ts";
import { type Encoder, loadEncoder } from "./encoder.ts";
import { extractSpan } from "./extract-span.ts";
import { installModel } from "./install-model.ts";
import type { LocalSettings } from "./local-settings.ts";
import type { Output, Task } from "./messages.ts";
import { RETRY_AFTER_MS } from "./recent-failure.ts";
import { scorePair } from "./score-pair.ts";

const encoders = new Map<string, Promise<Encoder>>();

/** Gets the task's model ready, once, and returns the work to do for each text. */
export async function prepareTask(
  task: Task,
  settings: LocalSettings,
  onProgress: (progress: DownloadProgress) => void,
): Promise<(text: string) => Promise<Output>> {
  const name = nameOf(task.source);
  let loading = encoders.get(name);
  if (!loading) {
    loading = installModel(task.source, settings, onProgress).then((model) => loadEncoder(model, settings.threads));
    encoders.set(name, loading);
    loading.catch(() => setTimeout(() => encoders.delete(name), RETRY_AFTER_MS));
  }
  const unavailable = (error: unknown): never => {
    throw new Error(`The ${task.kind} ${name} is unavailable: ${messageOf(error)}`);
  };
  const encoder = await loading.catch(unavailable);
  return (text) => processText(encoder, task, text).catch(unavailable);
}

export function processText(encoder: Encoder, task: Task, text: string): Promise<Output> {
  switch (task.kind) {
    case "embedder":
      return embedText(encoder, text, task.role);
    case "reranker":
      return scorePair(encoder, task.query, text);
    case "extractor":
      return extractSpan(encoder, task.query, text);
  }
}

function nameOf(source: LocalSource): string {
  return "folder" in source ? source.folder : source.repository;
}
