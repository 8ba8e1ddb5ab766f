import { nameKey } from "../language/tokens.ts";
import { MENTIONS } from "../records.ts";
import type { GraphParts } from "./build-graph.ts";
import type { Page, WrittenLink } from "./graph.ts";
import { keysOfReference, pageRole } from "./link-names.ts";
import { MOST_NAMESAKES } from "./name-index.ts";
import { TIERS, type Tier } from "./name-keys.ts";
import type { Holders, StoredPages } from "./stored-pages.ts";

/** A path repeats only across sources. */
const MOST_AT_ONE_PATH = 200;

/** The pages that one query has read so far. With a page's links come all the pages that they could mean. */
export class LoadedPages implements GraphParts {
  readonly links = new Map<Page, WrittenLink[]>();
  readonly crowds = new Map<string, Tier>();
  readonly #stored: StoredPages;
  readonly #pages = new Map<number, Page>();
  readonly #bearers = new Map<string, Holders>();

  constructor(stored: StoredPages) {
    this.#stored = stored;
  }

  get pages(): Page[] {
    return [...this.#pages.values()];
  }

  /** The documents that have a key, once it has been looked up, in a role other than a relation. */
  holding(key: string, role: Parameters<typeof pageRole>[0]): readonly number[] {
    return this.#bearers.get(key)?.get(pageRole(role)) ?? [];
  }

  /** Those that a key, once looked up, could mean. A crowd is left out, since its name means nobody. */
  bearersOf(key: string): number[] {
    const tiers = TIERS.map((tier) => this.holding(key, tier)).filter(({ length }) => length <= MOST_NAMESAKES);
    return [...tiers.flat(), ...this.holding(key, "path").slice(-MOST_AT_ONE_PATH)];
  }

  async lookUp(keys: Iterable<string>): Promise<void> {
    const unknown = [...new Set(keys)].filter((key) => !this.#bearers.has(key));
    for (const [key, holders] of await this.#stored.holders(unknown, "pages")) {
      this.#bearers.set(key, holders);
      const crowded = TIERS.find((tier) => this.holding(key, tier).length > MOST_NAMESAKES);
      if (crowded) this.crowds.set(key, crowded);
    }
  }

  /** Reads what the pages are, without their links. */
  async add(documentIds: Iterable<number>): Promise<void> {
    const pages = await this.#stored.pages([...new Set(documentIds)].filter((id) => !this.#pages.has(id)));
    for (const page of pages) this.#pages.set(page.documentId, page);
    await this.#addBearers(pages.flatMap(({ left }) => (left ? nameKey(left) : [])));
  }

  /** Reads the pages with their links. */
  async open(documentIds: readonly number[]): Promise<void> {
    await this.add(documentIds);
    const closed = [...new Set(documentIds)]
      .flatMap((id) => this.#pages.get(id) ?? [])
      .filter((page) => !this.links.has(page));
    const keys = new Set<string>();
    for (const [page, links] of await this.#stored.links(closed)) {
      this.links.set(page, links);
      for (const { subject, object } of links)
        for (const reference of [...subject, ...object])
          for (const key of keysOfReference(reference, page.path)) keys.add(key);
    }
    await this.#addBearers([...keys]);
  }

  /** The namesakes between whom an open page's links to any of these keys, or all its links, must choose. */
  namesakesOn(documentId: number, keys?: ReadonlySet<string>): number[] {
    const page = this.#pages.get(documentId);
    if (!page) return [];
    return (this.links.get(page) ?? []).flatMap(({ type, subject, object }) => {
      if (type === MENTIONS) return [];
      const cited = [...subject, ...object].flatMap((reference) => keysOfReference(reference, page.path));
      if (keys && !cited.some((key) => keys.has(key))) return [];
      return [...subject, ...object].flatMap(({ name, target }) => {
        const bearers = target ? [] : this.bearersOf(nameKey(name));
        return bearers.length > 1 ? bearers : [];
      });
    });
  }

  async #addBearers(keys: readonly string[]): Promise<void> {
    if (keys.length === 0) return;
    await this.lookUp(keys);
    await this.add(keys.flatMap((key) => this.bearersOf(key)));
  }
}
