import type { Linker } from "../ingest/index.ts";
import { DECISION } from "./facts.ts";

const PROSE_FORMATS = new Set(["markdown", "rst", "asciidoc", "text"]);

export const decisionLinker: Linker = {
  name: DECISION,
  version: "decisions-2",
  async link(document) {
    if (!PROSE_FORMATS.has(document.format)) return { nodes: [], links: [] };
    return (await import("./record/link-record.ts")).linkRecord(document);
  },
};
