import type { Directory, View } from "../access/index.ts";
import type { Settings } from "../settings/index.ts";
import { fold } from "../text/fold.ts";
import type { Lexicon } from "./language/lexicon.ts";
import type { Graph } from "./resolve/build-graph.ts";
import type { Entity } from "./resolve/graph.ts";
import type { Documents, GraphCache } from "./resolve/load-graph.ts";

/** The way to a reader's graph. Its code is loaded on first use, so that other commands start fast. */
export class Graphs {
  readonly #settings: Settings;
  readonly #directory: Directory;
  #cache: GraphCache | undefined;

  constructor(settings: Settings, directory: Directory) {
    this.#settings = settings;
    this.#directory = directory;
  }

  async lexicon(): Promise<Lexicon> {
    const { lexiconFor } = await import("./language/lexicon.ts");
    return lexiconFor((await this.#settings.read()).relation_types);
  }

  async seenBy(view: View, documents: Documents = view.db.selectFrom("documents")): Promise<Graph> {
    const { GraphCache } = await import("./resolve/load-graph.ts");
    this.#cache ??= new GraphCache();
    return this.#cache.graphOf(view, documents, await this.lexicon());
  }

  /** Tells who has been deactivated, by their whole name, handle or address. */
  async departures(): Promise<(entity: Pick<Entity, "name" | "kind" | "page">) => boolean> {
    const exact = (name: string): string => fold(name).replace(/^@/, "");
    const members = await this.#directory.members();
    const departed = new Set(
      members.filter((one) => one.departed && one.kind === "person").map(({ name }) => exact(name)),
    );
    return ({ name, kind = "person", page }) =>
      kind === "person" && [name, ...(page?.aliases ?? [])].some((known) => departed.has(exact(known)));
  }
}
