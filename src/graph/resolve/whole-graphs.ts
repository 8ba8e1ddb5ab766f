import { hashText } from "../../text/hash.ts";
import { WorkTurns } from "../../text/work-turns.ts";
import type { Lexicon } from "../language/lexicon.ts";
import { buildGraph, type WholeGraph } from "./build-graph.ts";
import type { StoredPages } from "./stored-pages.ts";

/** Pages in all the graphs that are kept, beside the one that was used last. */
const MOST_PAGES_KEPT = 10_000;
const MOST_GRAPHS_KEPT = 100;

/** Builds the graph of all that a scope holds, and keeps it for whoever sees exactly the same. */
export class WholeGraphs {
  readonly #kept = new Map<string, { graph: WholeGraph; pages: number }>();
  readonly #building = new WorkTurns();

  /** `versions` is what the scope held a moment ago. */
  async of(stored: StoredPages, versions: Versions, lexicon: Lexicon): Promise<WholeGraph> {
    const key = fingerprint(versions);
    return this.#building.take(key, async () => {
      const kept = this.#kept.get(key)?.graph;
      const graph = kept?.lexicon === lexicon ? kept : await load(stored, versions, lexicon);
      // A graph that was read while access or content changed belongs to neither fingerprint.
      if (graph === kept || key === fingerprint(await stored.versions(versions.length + 1)))
        this.#keep(key, graph, versions.length);
      return graph;
    });
  }

  #keep(key: string, graph: WholeGraph, pages: number): void {
    this.#kept.delete(key);
    let room = MOST_PAGES_KEPT;
    for (const [age, [other, kept]] of [...this.#kept].reverse().entries()) {
      room -= kept.pages;
      if (room < 0 || age >= MOST_GRAPHS_KEPT) this.#kept.delete(other);
    }
    this.#kept.set(key, { graph, pages });
  }
}

type Versions = Awaited<ReturnType<StoredPages["versions"]>>;

function fingerprint(versions: Versions): string {
  return hashText(
    Float64Array.from(versions, ({ id }) => id)
      .sort()
      .join(),
  );
}

async function load(stored: StoredPages, versions: Versions, lexicon: Lexicon): Promise<WholeGraph> {
  const pages = await stored.pages(versions.map((version) => version.document_id));
  return buildGraph({ pages, links: await stored.links(pages), crowds: new Map() }, lexicon);
}
