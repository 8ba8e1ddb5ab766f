import type { Kind } from "../language/kinds.ts";
import { PERSONAL_NAME } from "../language/words.ts";
import { MENTIONS } from "../records.ts";
import { type Entity, isArticle, type ResolvedLink } from "./graph.ts";

const CONFIDENCE = { shareByCalling: 0.45, byKinds: 0.33 };
const SURE = 0.7;

/** What two kinds most often are to each other, subject first. */
const USUAL: [Kind, string, Kind][] = [
  ["person", "member_of", "team"],
  ["person", "works_at", "company"],
  ["team", "owns", "service"],
  ["team", "owns", "project"],
];

const pair = (a: Entity, b: Entity): string => (a.id < b.id ? `${a.id}\n${b.id}` : `${b.id}\n${a.id}`);

/** Guesses at what a bare mention means, for wordings that no rule knows. They are faint, and labelled. */
export function inferLinks(links: readonly ResolvedLink[]): ResolvedLink[] {
  const stated = links.filter(({ type }) => type !== MENTIONS);
  const pairsOf = (some: readonly ResolvedLink[]): Set<string> =>
    new Set(some.map(({ subject, object }) => pair(subject, object)));
  const explained = pairsOf(stated);
  const employed = pairsOf(
    stated.filter(
      ({ type, subject, evidence }) =>
        type === "works_at" && evidence.page === subject.page && evidence.confidence >= SURE,
    ),
  );
  const held = stated.filter(({ evidence }) => evidence.standing === "current" && evidence.confidence >= SURE);
  // Whoever has a stated team or employer, and whatever has a stated owner, needs no guessed one.
  const settled = new Set(
    held
      .filter(({ type, object }) => type !== "member_of" || object.kind !== "project")
      .map(({ type, subject, object }) => `${type} ${(type === "owns" ? object : subject).id}`),
  );

  // A colleague who is named on a customer's page does not work there.
  for (const { type, subject, object } of held) {
    if (type === "reports_to") for (const { id } of [subject, object]) settled.add(`works_at ${id}`);
  }

  return links.flatMap((mention): ResolvedLink[] => {
    const { type, subject: page, object: named, evidence } = mention;
    if (type !== MENTIONS) return [];
    const guess = (subject: Entity, relation: string, object: Entity, confidence: number): ResolvedLink[] => [
      { type: relation, subject, object, evidence: { ...evidence, origin: "inferred", confidence } },
    ];
    // An investor's or adviser's companies are most likely those that they invest in or advise.
    const [person, other] = page.kind === "person" ? [page, named] : [named, page];
    const calling = other.kind === "company" ? person.page?.calling : undefined;
    if (calling)
      return employed.has(pair(page, named))
        ? []
        : guess(person, calling, other, evidence.confidence * CONFIDENCE.shareByCalling);

    if (
      !evidence.plain ||
      explained.has(pair(page, named)) ||
      [page, named].some(isArticle) ||
      !(page.kind ?? named.kind)
    )
      return [];
    const [pageKind, namedKind] = [likelyKind(page), likelyKind(named)];
    if (pageKind === "service" && (namedKind === "service" || namedKind === "company"))
      return guess(page, "depends_on", named, CONFIDENCE.byKinds);
    return USUAL.flatMap(([from, relation, to]) => {
      const [subject, object] = pageKind === from ? [page, named] : [named, page];
      const fits = likelyKind(subject) === from && likelyKind(object) === to;
      return fits && !settled.has(`${relation} ${(relation === "owns" ? object : subject).id}`)
        ? guess(subject, relation, object, CONFIDENCE.byKinds)
        : [];
    });
  });
}

function likelyKind({ kind, name }: Entity): Kind | undefined {
  return kind ?? (PERSONAL_NAME.test(name) || name.includes(" ") ? undefined : "service");
}
