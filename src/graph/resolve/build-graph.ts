import { groupBy } from "../../text/lists.ts";
import { KINDS, type Kind } from "../language/kinds.ts";
import type { Lexicon } from "../language/lexicon.ts";
import { MENTIONS } from "../records.ts";
import { type Entity, type Fact, isKnownAs, mayBe, type Page, type ResolvedLink, type WrittenLink } from "./graph.ts";
import type { NameIndex } from "./name-index.ts";
import { Resolver } from "./resolver.ts";
import { weighFacts } from "./weigh-facts.ts";

/** The graph as one reader sees it. */
export interface Graph {
  names: NameIndex;
  lexicon: Lexicon;
  factsAbout(entity: Entity): readonly Fact[];
}

/** What a page says of two others is less sure than what it says of itself. */
const HEARSAY = 0.8;
const IMPLIED = 0.9;
const BY_CALLING = 0.45;
const LEAST_VOTES = 0.3;

/** Pages and links must come in an order that does not depend on their ids. */
export function buildGraph(pages: readonly Page[], written: readonly WrittenLink[], lexicon: Lexicon): Graph {
  const resolver = new Resolver(pages, written);
  const typed = written.filter(({ type }) => type !== MENTIONS);
  const draft = resolveLinks(typed, resolver, lexicon);
  inferKinds(draft, lexicon);
  const sure = weighFacts(withImplied(draft, lexicon)).filter(({ status }) => status === "current");
  for (const { type, subject, object } of sure) {
    tie(resolver.neighbours, subject, object);
    tie(resolver.neighbours, object, subject);
    if (type === "member_of" && object.kind === "team") tie(resolver.teams, subject, object);
  }

  const links = withImplied(resolveLinks(written, resolver, lexicon), lexicon);
  const facts = weighFacts([...links, ...byCalling(links)]);
  const ends = facts.flatMap((fact) => [fact.subject, fact.object].map((entity) => ({ entity, fact })));
  const about = groupBy(ends, ({ entity }) => entity);
  for (const entity of about.keys()) if (!entity.page) resolver.names.add(entity);
  return { names: resolver.names, lexicon, factsAbout: (entity) => about.get(entity)?.map(({ fact }) => fact) ?? [] };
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
    const subject = resolver.resolve(link.subject, page, { kinds: type.subject, needs });
    const object = subject && resolver.resolve(link.object, page, { kinds: objects, needs, not: subject });
    if (!subject || !object) return [];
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

/** An entity of no known kind is taken for what its links most often make it. */
function inferKinds(links: readonly ResolvedLink[], { types }: Lexicon): void {
  const votes = new Map<Entity, Map<Kind, number>>();
  const vote = (entity: Entity, kinds: readonly Kind[], weight: number): void => {
    if (entity.kind) return;
    const tally = votes.get(entity) ?? new Map<Kind, number>();
    // A type lists its usual kind first.
    for (const [at, kind] of kinds.entries())
      tally.set(kind, (tally.get(kind) ?? 0) + (weight * (at === 0 ? 1.1 : 1)) / kinds.length);
    votes.set(entity, tally);
  };
  for (const { type, subject, object, evidence } of links) {
    const kinds = types.get(type);
    if (!kinds || kinds.subject.length === KINDS.length) continue;
    vote(
      subject,
      subject.page && kinds.subject.length > 1 ? kinds.subject.filter((kind) => kind !== "person") : kinds.subject,
      evidence.confidence,
    );
    vote(object, type === "member_of" || type === "leads" ? ["team"] : kinds.object, evidence.confidence);
  }
  for (const [entity, tally] of votes) {
    const [best] = [...tally].sort((a, b) => b[1] - a[1]);
    if (best && best[1] >= LEAST_VOTES) entity.kind = best[0];
  }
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

/** A company that an investor's page names, or whose page names the investor, is most likely an investment. */
function byCalling(links: readonly ResolvedLink[]): ResolvedLink[] {
  const pair = (a: Entity, b: Entity): string => `${a.id}\n${b.id}`;
  const isOwnWord = ({ subject, evidence }: ResolvedLink): boolean =>
    evidence.page === subject.page && evidence.confidence > BY_CALLING;
  const explained = new Set(
    links
      .filter((link) => link.type !== MENTIONS && link.type !== link.subject.page?.calling && isOwnWord(link))
      .map(({ subject, object }) => pair(subject, object)),
  );
  return links.flatMap(({ type, subject, object, evidence }) => {
    const [person, company] = subject.kind === "person" ? [subject, object] : [object, subject];
    const calling = person.page?.calling;
    if (type !== MENTIONS || !calling || company.kind !== "company" || explained.has(pair(person, company))) return [];
    return [
      {
        type: calling,
        subject: person,
        object: company,
        evidence: { ...evidence, confidence: evidence.confidence * BY_CALLING },
      },
    ];
  });
}
