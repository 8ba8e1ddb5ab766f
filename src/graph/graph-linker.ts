import type { Linker } from "../ingest/index.ts";
import type { CustomType } from "./language/relation-type.ts";
import { LINKER } from "./records.ts";

/** Raise this when the same document would give other links. */
const RULES_VERSION = 8;

export function graphLinker(customTypes: readonly CustomType[]): Linker {
  const load = async (): Promise<Linker["link"]> => {
    const { linkDocument } = await import("./extract/link-document.ts");
    const lexicon = (await import("./language/lexicon.ts")).lexiconFor(customTypes);
    const { linkNamesOf } = await import("./resolve/link-names.ts");
    return async (document) => {
      const { nodes, links } = linkDocument(document, lexicon);
      return { nodes, links, names: nodes.flatMap((node) => linkNamesOf(document, node, links)) };
    };
  };
  let loaded: Promise<Linker["link"]> | undefined;
  return {
    name: LINKER,
    version: `${LINKER} ${RULES_VERSION} ${JSON.stringify(customTypes)}`,
    async link(document) {
      loaded ??= load();
      return (await loaded)(document);
    },
  };
}
