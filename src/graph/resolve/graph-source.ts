import type { View } from "../../access/index.ts";
import type { Lexicon } from "../language/lexicon.ts";
import type { WholeGraph } from "./build-graph.ts";
import { type GraphReader, Neighbourhood } from "./neighbourhood.ts";
import { type Documents, StoredPages } from "./stored-pages.ts";
import { WholeGraphs } from "./whole-graphs.ts";

/** Up to this many documents, building the whole graph again after a change is quick enough for a search. */
const MOST_READ_WHOLE = 400;
const LEAST_BREADTH = 120;

export interface Reach {
  /** By default, all in view. */
  documents?: Documents;
  /** In a large graph, how many pages to read for one relation of one entity, if more than usual. */
  breadth?: number;
}

/** Chooses by what the reader sees, and never by what is hidden, between the whole graph and a part of it. */
export class GraphSource {
  readonly #wholeGraphs = new WholeGraphs();

  async readerFor(view: View, lexicon: Lexicon, { documents, breadth = 0 }: Reach): Promise<GraphReader> {
    const stored = new StoredPages(view, documents ?? view.db.selectFrom("documents"));
    const versions = await stored.versions(MOST_READ_WHOLE + 1);
    if (versions.length > MOST_READ_WHOLE) return new Neighbourhood(stored, lexicon, Math.max(LEAST_BREADTH, breadth));
    const graph = await this.#wholeGraphs.of(stored, versions, lexicon);
    return { read: async (read) => ({ result: await read(graph), isCut: false }) };
  }

  async whole(view: View, lexicon: Lexicon): Promise<WholeGraph> {
    const stored = new StoredPages(view, view.db.selectFrom("documents"));
    return this.#wholeGraphs.of(stored, await stored.versions(), lexicon);
  }
}
