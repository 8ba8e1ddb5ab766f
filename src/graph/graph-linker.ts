import type { Linker } from "../ingest/index.ts";
import type { CustomType } from "./language/relation-type.ts";
import { LINKER } from "./records.ts";

/** Raise this when the same document would give other links. */
const RULES_VERSION = 1;

export function graphLinker(customTypes: readonly CustomType[]): Linker {
  return {
    name: LINKER,
    version: `${LINKER} ${RULES_VERSION} ${JSON.stringify(customTypes)}`,
    async link(document) {
      const [{ linkDocument }, { lexiconFor }] = await Promise.all([
        import("./extract/link-document.ts"),
        import("./language/lexicon.ts"),
      ]);
      return linkDocument(document, lexiconFor(customTypes));
    },
  };
}
