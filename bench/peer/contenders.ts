import { join } from "node:path";
import { z } from "zod";
import { CLI } from "../support/scratch.ts";

const RESULTS = 10;

/** How to drive a search tool, and how to read from its output that it did the work. */
export interface Contender {
  name: string;
  node: string;
  program: string;
  /** Keeps all of its state in this folder. */
  env(state: string): Record<string, string>;
  add(corpus: string): string[];
  addedIn(output: string): number;
  update: string[];
  unchangedIn(output: string): number;
  search(query: string): string[];
  resultsIn(output: string): number;
  /** Its reply's structured content has `results`. */
  toolCall(query: string): { name: string; arguments: Record<string, unknown> };
}

export const withResults = z.object({ results: z.array(z.unknown()) });
const syncReport = z.object({ added: z.int(), unchanged: z.int() });

export const onrecord: Contender = {
  name: "Onrecord",
  node: process.execPath,
  program: CLI,
  env: (state) => ({
    ONRECORD_HOME: join(state, "brain"),
    ONRECORD_BRAIN: "local",
    ONRECORD_EMBEDDER: "none",
    ONRECORD_RERANKER: "none",
    ONRECORD_LLM: "none",
  }),
  add: (corpus) => ["add", corpus, "--json"],
  addedIn: (output) => syncReport.parse(JSON.parse(output)).added,
  update: ["sync", "--json"],
  unchangedIn: (output) => z.object({ sources: z.tuple([syncReport]) }).parse(JSON.parse(output)).sources[0].unchanged,
  search: (query) => ["search", query, "--mode", "keyword", "-n", String(RESULTS), "--json"],
  resultsIn: (output) => withResults.parse(JSON.parse(output)).results.length,
  toolCall: (query) => ({ name: "search", arguments: { query, mode: "keyword", limit: RESULTS } }),
};

export function qmd(node: string, program: string): Contender {
  return {
    name: "qmd",
    node,
    program,
    env: (state) => ({ XDG_CACHE_HOME: join(state, "cache"), XDG_CONFIG_HOME: join(state, "config") }),
    add: (corpus) => ["collection", "add", corpus, "--name", "corpus", "--mask", "**/*"],
    addedIn: (output) => Number(/(\d+) new/.exec(output)?.[1]),
    update: ["update"],
    unchangedIn: (output) => Number(/(\d+) unchanged/.exec(output)?.[1]),
    search: (query) => ["search", query, "-n", String(RESULTS), "--json"],
    resultsIn: (output) => z.array(z.unknown()).parse(JSON.parse(output)).length,
    toolCall: (query) => ({
      name: "query",
      arguments: { searches: [{ type: "lex", query }], rerank: false, limit: RESULTS },
    }),
  };
}
