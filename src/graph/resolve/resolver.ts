import { sharedBy } from "../../text/lists.ts";
import { KINDS, type Kind, kindOfFolder } from "../language/kinds.ts";
import { nameKey } from "../language/tokens.ts";
import type { LinkDetails, Reference } from "../records.ts";
import { type Entity, isKnownAs, mayBe, type Page, type WrittenLink } from "./graph.ts";
import { type Bearers, type Crowds, MOST_NAMESAKES, NameIndex } from "./name-index.ts";
import { shortFormsOf, withoutKindNoun } from "./name-keys.ts";

/** Where a name was written. */
type Place = Pick<WrittenLink, "page" | "quote">;

interface Demand {
  kinds: readonly Kind[];
  needs: LinkDetails["needs"];
  /** The link's other end. */
  not?: Entity;
}

/** Decides whom a name on a page means. */
export class Resolver {
  readonly names: NameIndex;
  readonly #ofPage = new Map<Page, Entity>();
  /** Names that some page uses where they can be nothing else. */
  readonly #sureNames = new Set<string>();
  readonly #pageless = new Map<string, Entity>();
  /** For each page, the entities that it names beyond doubt, and the full names that it gives to short ones. */
  readonly #cast = new Map<Page, { entities: Set<Entity>; fullNames: Map<string, Map<string, Reference>> }>();
  /** Known after a first pass; they settle namesakes and "Ana's team" in the second. */
  neighbours = new Map<Entity, Set<Entity>>();
  teams = new Map<Entity, Set<Entity>>();

  constructor(pages: readonly Page[], links: readonly WrittenLink[], crowds: Crowds) {
    this.names = new NameIndex(crowds);
    for (const page of pages) {
      const entity = {
        id: `${page.source}:${page.path}`,
        name: page.name,
        kind: page.kind,
        guessed: page.guessed,
        page,
      };
      this.#ofPage.set(page, entity);
      this.#cast.set(page, { entities: new Set([entity]), fullNames: new Map() });
      this.names.add(entity);
    }
    for (const { page, subject, object } of links)
      for (const reference of [...subject, ...object]) this.#note(reference, page);
  }

  get entitiesWithPages(): Entity[] {
    return [...this.#ofPage.values()];
  }

  #note(reference: Reference, page: Page): void {
    const cast = this.#cast.get(page);
    if (!cast || !reference.name) return;
    if (!reference.doubtful) this.#sureNames.add(reference.name);
    const { entities, isCrowded } = this.names.named(reference.name, undefined, 2);
    const known =
      (reference.target && this.names.linked(reference.target, page)) ||
      (entities.length === 1 && !isCrowded ? entities[0] : undefined);
    if (known) cast.entities.add(known);
    const isPersonal = known
      ? known.kind === "person"
      : !reference.doubtful && /^\p{Lu}\S+ \p{Lu}\S+$/u.test(reference.name);
    if (!isPersonal) return;
    const key = nameKey(reference.name);
    for (const short of shortFormsOf(key.split(" ")).slice(0, 4)) {
      const bearers = cast.fullNames.get(short) ?? new Map<string, Reference>();
      cast.fullNames.set(short, bearers.set(known?.id ?? key, { name: reference.name, target: reference.target }));
    }
  }

  /** The first candidate that can play the part. A sure name that cannot ends the search, unless a page bears it. */
  resolve(candidates: readonly Reference[], place: Place, demand: Demand): Entity | undefined {
    for (const reference of candidates) {
      const kinds = reference.kind ? demand.kinds.filter((kind) => kind === reference.kind) : demand.kinds;
      if (kinds.length === 0) continue;
      const entity = reference.teamOf
        ? this.#teamOf(reference, place)
        : this.#one(reference, place, kinds, demand.needs);
      // "She" and "they" need a page of a known kind; "we" and "the team" only one that is not of another.
      const strict =
        demand.needs === "kinds" || (!reference.name && (reference.kind === "person" || reference.kind === "company"));
      const clashes = reference.kind && !reference.name && entity?.kind && entity.kind !== reference.kind;
      if (entity && entity !== demand.not && !clashes && (strict ? isKnownAs : mayBe)(entity, kinds)) return entity;
      if (
        reference.name &&
        !reference.kind &&
        (entity ? reference === candidates[0] && !reference.doubtful : !reference.doubtful)
      )
        return undefined;
      // A sentence about one person says nothing of the page that it stands on.
      if (
        (!demand.not || reference.opens) &&
        reference === candidates[0] &&
        !reference.kind &&
        entity?.kind === "person"
      )
        return undefined;
    }
    return undefined;
  }

  #teamOf(reference: Reference, place: Place): Entity | undefined {
    const named = this.#one({ ...reference, doubtful: true }, place, KINDS, "pages");
    if (named?.kind !== "person") return named;
    const [team, ...others] = this.teams.get(named) ?? [];
    return others.length === 0 ? team : undefined;
  }

  #one(reference: Reference, place: Place, kinds: readonly Kind[], needs: Demand["needs"]): Entity | undefined {
    const { page } = place;
    const own = this.#ofPage.get(page);
    const { name, target } = reference;
    if (!name) return own;
    const linked = target ? this.names.linked(target, page) : undefined;
    if (linked) return linked;

    if (kinds.includes("person") && !target) {
      const key = nameKey(name);
      if (own?.kind === "person" && shortFormsOf(nameKey(own.name).split(" ")).includes(key)) return own;
      const [full, ...others] = this.#cast.get(page)?.fullNames.get(key)?.values() ?? [];
      if (full && others.length === 0 && nameKey(full.name) !== key && (kinds.length === 1 || !this.#isThing(name)))
        return this.#one(full, place, kinds, needs);
    }
    const bearers = this.#bearers(reference, kinds);
    if (bearers?.isCrowded) return undefined;
    if (bearers) return bearers.entities.length === 1 ? bearers.entities[0] : this.#likeliest(bearers.entities, place);
    const filed = target ? kindOfFolder(target) : undefined;
    const isName = !reference.doubtful || (reference.opens && this.#sureNames.has(name));
    return !isName || (needs !== "names" && !filed) ? undefined : this.#withoutPage(name, reference.kind ?? filed);
  }

  /** Whether it is the proper name of a page that is no person's. */
  #isThing(name: string): boolean {
    const { entities, isShort } = this.names.named(
      name,
      ({ page, kind }) => page !== undefined && kind !== "person",
      1,
    );
    return entities.length > 0 && !isShort;
  }

  #bearers({ name, doubtful }: Reference, kinds: readonly Kind[]): Bearers | undefined {
    const bare = withoutKindNoun(name);
    const hasPage = (entity: Entity): boolean => entity.page !== undefined;
    // A lower-case word is no one's given name.
    const plausible = (entity: Entity): boolean => !(doubtful && entity.kind === "person" && /^\p{Ll}/u.test(name));
    const attempts: [string, (entity: Entity) => boolean][] = [
      [name, (entity) => isKnownAs(entity, kinds) || (mayBe(entity, kinds) && nameKey(entity.name) === nameKey(name))],
      [name, () => true],
    ];
    if (bare) attempts.push([bare.name, (entity) => mayBe(entity, [bare.kind])]);
    for (const [candidate, fits] of attempts) {
      const bearers = this.names.named(
        candidate,
        (entity) => hasPage(entity) && plausible(entity) && fits(entity),
        MOST_NAMESAKES + 1,
      );
      if (bearers.entities.length > 0 || bearers.isCrowded) return bearers;
    }
    return undefined;
  }

  /** The namesake with the most ties to the others on the page, and above all in the sentence. A draw means nobody. */
  #likeliest(namesakes: readonly Entity[], { page, quote }: Place): Entity | undefined {
    const cast = this.#cast.get(page)?.entities ?? new Set();
    const own = this.#ofPage.get(page);
    const [best, second] = namesakes
      .map((entity) => {
        const ties = sharedBy(cast, this.neighbours.get(entity) ?? new Set());
        const close = ties.filter((other) => other === own || quote.includes(other.name.split(" ")[0] ?? other.name));
        const score = (cast.has(entity) ? 100 : 0) + ties.length + 2 * close.length;
        return { entity, score: score + (entity.page?.source === page.source ? 0.5 : 0) };
      })
      .sort((a, b) => b.score - a.score);
    return best && best.score > (second?.score ?? 0) ? best.entity : undefined;
  }

  #withoutPage(name: string, kind: Kind | undefined): Entity | undefined {
    const id = nameKey(name) || name;
    const entity = this.#pageless.get(id) ?? { id, name, kind, guessed: kind === undefined };
    this.#pageless.set(id, entity);
    return entity;
  }
}
