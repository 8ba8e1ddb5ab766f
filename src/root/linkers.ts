import { Worker } from "node:worker_threads";
import { decisionLinker } from "../decisions/index.ts";
import { graphLinker } from "../graph/index.ts";
import type { Linker, Pipeline } from "../ingest/index.ts";
import type { SettingValues } from "../settings/index.ts";

type LinkerSettings = Pick<SettingValues, "relation_types">;

/** Every linker. They depend on settings alone, so that the reading thread can make the same ones. */
export function linkersFor({ relation_types }: LinkerSettings): Linker[] {
  return [graphLinker(relation_types), decisionLinker];
}

export function linkingFor({ relation_types }: LinkerSettings): Pick<Pipeline, "linkers" | "startThread"> {
  const workerData = { relation_types };
  // The flags of a program that embeds the library need not suit a thread.
  const startThread = (): Worker =>
    new Worker(new URL("reading-thread.js", import.meta.url), { workerData, execArgv: [] });
  // From source, a thread would spend longer compiling TypeScript than it saves.
  return { linkers: linkersFor(workerData), startThread: import.meta.url.endsWith(".ts") ? undefined : startThread };
}
