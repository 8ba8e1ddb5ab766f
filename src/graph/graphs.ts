import type { Directory, View } from "../access/index.ts";
import type { Settings } from "../settings/index.ts";
import { fold } from "../text/fold.ts";
import type { Lexicon } from "./language/lexicon.ts";
import type { WholeGraph } from "./resolve/build-graph.ts";
import type { Entity } from "./resolve/graph.ts";
import type { GraphSource, Reach } from "./resolve/graph-source.ts";
import type { GraphReader } from "./resolve/neighbourhood.ts";

/** The way to a reader's graph. Its code is loaded on first use, so that other commands start fast. */
export class Graphs {
  readonly #settings: Settings;
  readonly #directory: Directory;
  #source: GraphSource | undefined;

  constructor(settings: Settings, directory: Directory) {
    this.#settings = settings;
    this.#directory = directory;
  }

  async lexicon(): Promise<Lexicon> {
    const { lexiconFor } = await import("./language/lexicon.ts");
    return lexiconFor((await this.#settings.read()).relation_types);
  }

  /** For one query about a few entities. */
  async readerFor(view: View, reach: Reach = {}): Promise<GraphReader> {
    return (await this.#open()).readerFor(view, await this.lexicon(), reach);
  }

  /** Its cost grows with all that the view sees, so no search may ask for it. */
  async whole(view: View): Promise<WholeGraph> {
    return (await this.#open()).whole(view, await this.lexicon());
  }

  /** Tells who has been deactivated, by their whole name, handle or address. */
  async departures(): Promise<(entity: Pick<Entity, "name" | "kind" | "page">) => boolean> {
    const exact = (name: string): string => fold(name).replace(/^@/, "");
    const departed = new Set((await this.#directory.departedPeople()).map(exact));
    return ({ name, kind = "person", page }) =>
      kind === "person" && [name, ...(page?.aliases ?? [])].some((known) => departed.has(exact(known)));
  }

  async #open(): Promise<GraphSource> {
    const { GraphSource } = await import("./resolve/graph-source.ts");
    this.#source ??= new GraphSource();
    return this.#source;
  }
}
