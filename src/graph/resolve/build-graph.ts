import { groupBy } from "../../text/lists.ts";
import { KINDS } from "../language/kinds.ts";
import type { Lexicon } from "../language/lexicon.ts";
import { MENTIONS } from "../records.ts";
import { endForLeavers } from "./end-for-leavers.ts";
import {
  compareText,
  type Entity,
  type Fact,
  isArticle,
  isKnownAs,
  mayBe,
  type Page,
  type ResolvedLink,
  type WrittenLink,
} from "./graph.ts";
import { inferKinds } from "./infer-kinds.ts";
import { inferLinks } from "./infer-links.ts";
import type { Crowds, NameIndex } from "./name-index.ts";
import { Resolver } from "./resolver.ts";
import { weighFacts } from "./weigh-facts.ts";

/** The graph as one reader sees it. */
export interface Graph {
  names: Pick<NameIndex, "named" | "meetingsCalled" | "at">;
  lexicon: Lexicon;
  isLinked(entity: Entity): boolean;
  /** All, or those of one relation. */
  factsAbout(entity: Entity, type?: string): readonly Fact[];
}

export interface WholeGraph extends Graph {
  /** Those at an end of some fact. */
  entities: readonly Entity[];
}

export interface GraphParts {
  pages: readonly Page[];
  links: ReadonlyMap<Page, readonly WrittenLink[]>;
  crowds: Crowds;
}

/** What a page says of two others is less sure than what it says of itself. */
const HEARSAY = 0.8;
const IMPLIED = 0.9;

export function buildGraph(parts: GraphParts, lexicon: Lexicon): WholeGraph {
  // In an order that does not depend on that of import.
  const pages = parts.pages.toSorted((a, b) => compareText(a.source, b.source) || compareText(a.path, b.path));
  const written = pages.flatMap((page) => parts.links.get(page) ?? []);
  const resolver = new Resolver(pages, written, parts.crowds);
  const typed = written.filter(({ type }) => type !== MENTIONS);
  // Three passes: the links tell the kinds, the kinds tell who knows whom, and that tells namesakes apart.
  const draft = resolveLinks(typed, resolver, lexicon);
  inferKinds(resolver.entitiesWithPages, draft, lexicon);
  const sure = weighFacts(withImplied(resolveLinks(typed, resolver, lexicon), lexicon)).filter(
    ({ status }) => status === "current",
  );
  for (const { type, subject, object } of sure) {
    tie(resolver.neighbours, subject, object);
    tie(resolver.neighbours, object, subject);
    if (type === "member_of" && object.kind === "team") tie(resolver.teams, subject, object);
  }

  const links = withImplied(resolveLinks(written, resolver, lexicon), lexicon);
  const facts = endForLeavers(weighFacts([...links, ...inferLinks(links)]), resolver.names);
  const ends = facts.flatMap((fact) => [fact.subject, fact.object].map((entity) => ({ entity, fact })));
  const about = groupBy(ends, ({ entity }) => entity);
  for (const entity of about.keys()) if (!entity.page) resolver.names.add(entity);
  return {
    names: resolver.names,
    lexicon,
    entities: [...about.keys()],
    isLinked: (entity) => about.has(entity),
    factsAbout: (entity, type) =>
      about.get(entity)?.flatMap(({ fact }) => ((type ?? fact.type) === fact.type ? fact : [])) ?? [],
  };
}

function tie(ties: Map<Entity, Set<Entity>>, from: Entity, to: Entity): void {
  ties.set(from, (ties.get(from) ?? new Set<Entity>()).add(to));
}

function resolveLinks(written: readonly WrittenLink[], resolver: Resolver, { types }: Lexicon): ResolvedLink[] {
  return written.flatMap((link): ResolvedLink[] => {
    const type = link.type === MENTIONS ? { subject: KINDS, object: KINDS } : types.get(link.type);
    if (!type) return [];
    const { page, needs } = link;
    // Anything can be given an owner in so many words: a policy, a room, a budget.
    const objects =
      link.type === "owns" && needs === "names"
        ? KINDS.filter((kind) => kind !== "person" && kind !== "meeting")
        : type.object;
    const subject = resolver.resolve(link.subject, link, { kinds: type.subject, needs });
    const object = subject && resolver.resolve(link.object, link, { kinds: objects, needs, not: subject });
    if (!subject || !object) return [];
    if (needs !== "names" && link.type !== MENTIONS && [subject, object].some(isArticle)) return [];
    const isHearsay = subject.page !== page && object.page !== page && link.origin !== "declared";
    return [
      {
        type: link.type,
        subject,
        object,
        evidence: { ...link, confidence: link.confidence * (isHearsay ? HEARSAY : 1) },
      },
    ];
  });
}

function withImplied(links: readonly ResolvedLink[], { types }: Lexicon): ResolvedLink[] {
  return links.flatMap((link) => {
    // Someone who stops leading a team may well stay in it.
    const implied = link.evidence.standing === "current" ? (types.get(link.type)?.implies ?? []) : [];
    const fitting = implied.filter((name) =>
      (link.object.kind ? isKnownAs : mayBe)(link.object, types.get(name)?.object ?? []),
    );
    const evidence = { ...link.evidence, confidence: link.evidence.confidence * IMPLIED };
    return [link, ...fitting.map((type) => ({ ...link, type, evidence }))];
  });
}
