import type { Lexicon } from "../language/lexicon.ts";
import { nameKey } from "../language/tokens.ts";
import { buildGraph, type Graph } from "./build-graph.ts";
import type { Entity } from "./graph.ts";
import { LoadedPages } from "./loaded-pages.ts";
import { nameKeysOf, pathKey, pathKeysOf, TIERS, wordsCallingMeeting } from "./name-keys.ts";
import type { StoredPages } from "./stored-pages.ts";

/** When a question itself names a crowd, such as a series of meetings, it gets this many of the newest. */
const MOST_NAMED = 50;
/** Enough pages to bring a name without a page into being. The rest follow once its facts are asked for. */
const PAGES_TO_COIN = 10;
/** One step of a walk shares this many times the breadth among the entities that it starts from. */
const BREADTHS_PER_STEP = 2;
/** A reading that went on for longer would be walking the whole graph. */
const MOST_STEPS = 8;

/** What a reading asked for that had not been loaded. */
interface Wants {
  keys: Set<string>;
  /** Phrases that may call meetings. */
  phrases: Set<string>;
  entities: Map<string, Entity>;
  /** Pages that may overrule a guess. */
  pages: Set<number>;
}

export interface Reading<Result> {
  result: Result;
  /** More pages speak of something that it asked about than were read. */
  isCut: boolean;
}

export interface GraphReader {
  /** `read` may run several times, each on other objects, so it must have no effects. */
  read<Result>(read: (graph: Graph) => Result | Promise<Result>): Promise<Reading<Result>>;
}

/**
 * Reads a large graph without loading it. A reading runs on the pages at hand, what it asked for in vain is fetched by
 * name, and it runs again. So its cost follows the number of pages about the entities that it touches.
 */
export class Neighbourhood implements GraphReader {
  readonly #stored: StoredPages;
  readonly #loaded: LoadedPages;
  readonly #lexicon: Lexicon;
  readonly #breadth: number;
  /** For each key and phrase that has been fetched, whether some of its pages were left out. */
  readonly #keys = new Map<string, boolean>();
  readonly #phrases = new Map<string, boolean>();
  /** For each entity that has been fetched, the relations for which some pages were left out. */
  readonly #entities = new Map<string, ReadonlySet<string>>();
  #graph: Graph;

  /** `breadth` is the most pages to read for one relation of one entity. */
  constructor(stored: StoredPages, lexicon: Lexicon, breadth: number) {
    this.#stored = stored;
    this.#loaded = new LoadedPages(stored);
    this.#lexicon = lexicon;
    this.#breadth = breadth;
    this.#graph = buildGraph(this.#loaded, lexicon);
  }

  async read<Result>(read: (graph: Graph) => Result | Promise<Result>): Promise<Reading<Result>> {
    for (let step = 1; ; step++) {
      const wants: Wants = { keys: new Set(), phrases: new Set(), entities: new Map(), pages: new Set() };
      let isCut = false;
      const result = await read(this.#watched(wants, () => (isCut = true)));
      const lacksNothing = Object.values(wants).every(({ size }) => size === 0);
      if (lacksNothing || step === MOST_STEPS) return { result, isCut: isCut || !lacksNothing };
      await this.#fetchNames(wants);
      await this.#fetchFacts([...wants.entities.values()]);
      await this.#loaded.open([...wants.pages]);
      this.#graph = buildGraph(this.#loaded, this.#lexicon);
    }
  }

  #watched(wants: Wants, onCut: () => void): Graph {
    const graph = this.#graph;
    const ask = (fetched: ReadonlyMap<string, boolean>, wanted: Set<string>, text: string): void => {
      if (!fetched.has(text)) wanted.add(text);
      else if (fetched.get(text)) onCut();
    };
    const hasFacts = (entity: Entity): boolean => {
      if (!this.#entities.has(entity.id)) wants.entities.set(entity.id, entity);
      return this.#entities.has(entity.id);
    };
    return {
      lexicon: graph.lexicon,
      names: {
        named: (name, fits) => {
          ask(this.#keys, wants.keys, nameKey(name));
          return graph.names.named(name, fits);
        },
        at: (source, path) => {
          ask(this.#keys, wants.keys, pathKey(path));
          return graph.names.at(source, path);
        },
        meetingsCalled: (phrase) => {
          if (wordsCallingMeeting(phrase).length > 0) ask(this.#phrases, wants.phrases, phrase);
          return graph.names.meetingsCalled(phrase);
        },
      },
      // Taking an unread entity for linked keeps a question from going on to shorter, and far commoner, names.
      isLinked: (entity) => !hasFacts(entity) || graph.isLinked(entity),
      factsAbout: (entity, type) => {
        if (!hasFacts(entity)) return [];
        const cut = this.#entities.get(entity.id);
        if (type === undefined ? cut?.size : cut?.has(type)) onCut();
        const facts = graph.factsAbout(entity, type);
        for (const { subject, object, evidence } of facts) {
          const { page } = subject === entity ? object : subject;
          const mayOverrule = page && evidence[0]?.origin === "inferred" && !this.#loaded.links.has(page);
          if (mayOverrule) wants.pages.add(page.documentId);
        }
        return facts;
      },
    };
  }

  async #fetchNames({ keys, phrases }: Wants): Promise<void> {
    const loaded = this.#loaded;
    await loaded.lookUp([...keys, ...[...phrases].flatMap(wordsCallingMeeting)]);
    const named: (readonly number[])[] = [];
    const coining: (readonly number[])[] = [];
    for (const key of keys) {
      const tiers = TIERS.map((tier) => loaded.holding(key, tier)).filter(({ length }) => length > 0);
      named.push(loaded.bearersOf(key), ...tiers.map((ids) => ids.slice(0, MOST_NAMED)));
      if (tiers.length === 0) coining.push(loaded.holding(key, "coins").slice(0, PAGES_TO_COIN));
      this.#keys.set(key, (tiers[0]?.length ?? 0) > MOST_NAMED);
    }
    for (const phrase of phrases) {
      const meetings = inAll(wordsCallingMeeting(phrase).map((word) => loaded.holding(word, "meeting")));
      named.push(meetings.slice(0, MOST_NAMED));
      this.#phrases.set(phrase, meetings.length > MOST_NAMED);
    }
    await loaded.add(named.flat());
    await loaded.open(coining.flat());
  }

  async #fetchFacts(entities: readonly Entity[]): Promise<void> {
    await this.#loaded.lookUp(entities.flatMap((entity) => [...nameKeysOf(entity).keys()]));
    const keysOf = new Map(entities.map((entity) => [entity, this.#tellingKeysOf(entity)]));
    const holders = await this.#stored.holders([...new Set([...keysOf.values()].flat())], "relations");
    const share = Math.min(this.#breadth, Math.ceil((BREADTHS_PER_STEP * this.#breadth) / entities.length));
    const chosen: number[] = [];
    for (const [entity, keys] of keysOf) {
      const byRelation = new Map<string, Set<number>>();
      for (const [relation, ids] of keys.flatMap((key) => [...(holders.get(key) ?? [])])) {
        const pages = byRelation.get(relation) ?? new Set<number>();
        for (const id of ids.slice(0, share + 1)) pages.add(id);
        byRelation.set(relation, pages);
      }
      if (entity.page) chosen.push(entity.page.documentId);
      for (const ids of byRelation.values()) chosen.push(...[...ids].slice(0, share));
      this.#entities.set(entity.id, new Set([...byRelation].flatMap(([type, { size }]) => (size > share ? type : []))));
    }
    await this.#loaded.open(chosen);

    // Namesakes are told apart by their ties, most of which their own pages state.
    const keys = new Set([...keysOf.values()].flat());
    const own = new Set(entities.map(({ page }) => page?.documentId));
    const namesakes = chosen.flatMap((id) => this.#loaded.namesakesOn(id, own.has(id) ? undefined : keys));
    await this.#loaded.open([...new Set(namesakes)].slice(0, MOST_NAMED));
  }

  /** The surest first, so that a cut falls on the pages that may mean someone else. */
  #tellingKeysOf(entity: Entity): string[] {
    const names = [...nameKeysOf(entity)].filter(([key, tier]) => this.#loaded.crowds.get(key) !== tier);
    return [...(entity.page ? pathKeysOf(entity.page.path) : []), ...names.map(([key]) => key)];
  }
}

function inAll(lists: readonly (readonly number[])[]): readonly number[] {
  const [shortest = [], ...others] = lists.toSorted((a, b) => a.length - b.length);
  if (shortest.length === 0) return [];
  const sets = others.map((list) => new Set(list));
  return shortest.filter((id) => sets.every((set) => set.has(id)));
}
