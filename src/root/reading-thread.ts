import { parentPort, workerData } from "node:worker_threads";
import { loadDraftServer } from "../ingest/index.ts";
import { linkersFor } from "./linkers.ts";

if (parentPort) await (await loadDraftServer()).serveDrafts(parentPort, linkersFor(workerData));
