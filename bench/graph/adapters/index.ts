import type { Adapter } from "./adapter.ts";
import { bm25 } from "./bm25.ts";
import { onrecord } from "./onrecord.ts";
import { hybridWithoutGraph, vectorOnly } from "./without-graph.ts";

/** To add a system, write its adapter beside this file and list it here. */
export const ADAPTERS: readonly Adapter[] = [bm25, vectorOnly, hybridWithoutGraph, onrecord];
