import { nameKey } from "../language/tokens.ts";
import type { Entity, Page } from "./graph.ts";
import {
  fileKeyOf,
  keysOfTarget,
  nameKeysOf,
  pathKey,
  pathKeysOf,
  TIERS,
  type Tier,
  wordsCallingMeeting,
  wordsOfMeeting,
} from "./name-keys.ts";

/** A name that more entities share than this is not worth telling apart. */
export const MOST_NAMESAKES = 30;

/** For a part of a graph: the keys that have too many bearers in the whole, each with the best such tier. */
export type Crowds = ReadonlyMap<string, Tier>;

export interface Bearers {
  entities: Entity[];
  isShort: boolean;
  /** Too many bear the name, and not all of them need be here. */
  isCrowded: boolean;
}

/** Entities by their names and their paths. */
export class NameIndex {
  readonly #byName = new Map(TIERS.map((tier) => [tier, new Map<string, Entity[]>()]));
  readonly #meetings: { entity: Entity; words: ReadonlySet<string> }[] = [];
  readonly #byPath = new Map<string, Entity>();
  readonly #byFile = new Map<string, Entity[]>();
  readonly #crowds: Crowds;

  constructor(crowds: Crowds) {
    this.#crowds = crowds;
  }

  add(entity: Entity): void {
    for (const [key, tier] of nameKeysOf(entity)) put(this.#byName.get(tier), key, entity);
    const { page, kind } = entity;
    if (!page) return;
    for (const key of pathKeysOf(page.path)) this.#byPath.set(page.source + key, entity);
    put(this.#byFile, fileKeyOf(page.path), entity);
    if (kind === "meeting") this.#meetings.push({ entity, words: wordsOfMeeting(page) });
  }

  /** Those that bear the name in the best tier in which any `fits`, up to `most` of them. */
  named(name: string, fits: (entity: Entity) => boolean = () => true, most = Infinity): Bearers {
    const key = nameKey(name);
    for (const [tier, names] of this.#byName) {
      const entities: Entity[] = [];
      for (const entity of names.get(key) ?? []) if (fits(entity) && entities.push(entity) === most) break;
      const isCrowded = entities.length > MOST_NAMESAKES || this.#crowds.get(key) === tier;
      if (entities.length > 0 || isCrowded)
        return { entities, isShort: tier === "short" || tier === "faint", isCrowded };
    }
    return { entities: [], isShort: false, isCrowded: false };
  }

  /** Meetings are seldom asked about by their titles: "the board meeting in June" names all that have those words. */
  meetingsCalled(phrase: string): Entity[] {
    const telling = wordsCallingMeeting(phrase);
    if (telling.length === 0) return [];
    return this.#meetings.flatMap(({ entity, words }) => (telling.every((word) => words.has(word)) ? entity : []));
  }

  at(source: string, path: string): Entity | undefined {
    return this.#byPath.get(source + pathKey(path));
  }

  /** The page that a link on `from` leads to. */
  linked(target: string, from: Page): Entity | undefined {
    const { paths, file } = keysOfTarget(target, from.path);
    const [atPath] = paths.flatMap((key) => this.#byPath.get(from.source + key) ?? []);
    const byFile = this.#crowds.has(file) ? undefined : this.#byFile.get(file);
    return atPath ?? (byFile?.length === 1 ? byFile[0] : undefined);
  }
}

function put(index: Map<string, Entity[]> | undefined, key: string, entity: Entity): void {
  const bearers = index?.get(key);
  if (bearers) bearers.push(entity);
  else if (key) index?.set(key, [entity]);
}
