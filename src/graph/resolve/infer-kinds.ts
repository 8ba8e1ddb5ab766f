import { posix } from "node:path";
import { groupBy } from "../../text/lists.ts";
import { KINDS, type Kind } from "../language/kinds.ts";
import type { Lexicon } from "../language/lexicon.ts";
import { PERSONAL_NAME } from "../language/words.ts";
import type { Entity, ResolvedLink } from "./graph.ts";

const WEIGHT = { ownGuess: 1.2, folder: 0.6, usualKind: 1.1 };
const LEAST_VOTES = 0.25;
/** Only a firm statement makes a person of a name that does not look like one. */
const FIRM = 0.7;

/** An entity whose page does not say what it is, is taken for what its links and its folder make it. */
export function inferKinds(withPages: readonly Entity[], links: readonly ResolvedLink[], { types }: Lexicon): void {
  const votes = new Map<Entity, Map<Kind, number>>();
  const vote = (entity: Entity, kinds: readonly Kind[], weight: number): void => {
    if (!entity.guessed || entity.kind === "person" || kinds.length === KINDS.length) return;
    const mayBePerson = PERSONAL_NAME.test(entity.name) || !entity.page || (weight >= FIRM && kinds.length === 1);
    const possible = kinds.filter((kind) => kind !== "person" || mayBePerson);
    const tally = votes.get(entity) ?? new Map<Kind, number>(entity.kind ? [[entity.kind, WEIGHT.ownGuess]] : []);
    for (const [at, kind] of possible.entries()) {
      tally.set(kind, (tally.get(kind) ?? 0) + (weight * (at === 0 ? WEIGHT.usualKind : 1)) / possible.length);
    }
    votes.set(entity, tally);
  };

  for (const [folder, neighbours] of groupBy(withPages, ({ id }) => posix.dirname(id))) {
    const known = neighbours.flatMap(({ kind }) => kind ?? []);
    if (folder === "." || known.length * 3 < neighbours.length) continue;
    for (const [kind, { length }] of groupBy(known, (one) => one)) {
      for (const entity of neighbours) vote(entity, [kind], (WEIGHT.folder * length) / known.length);
    }
  }
  for (const { type, subject, object, evidence } of links) {
    const kinds = types.get(type);
    // A vague phrase between two unknowns fits every relation that it could mean.
    if (!kinds || (!subject.kind && !object.kind && evidence.confidence < FIRM && type !== "depends_on")) continue;
    if (evidence.standing !== "current" && evidence.confidence < FIRM) continue;
    vote(subject, kinds.subject, evidence.confidence);
    if (type !== "attended" || evidence.confidence >= FIRM) {
      vote(object, type === "member_of" || type === "leads" ? ["team"] : kinds.object, evidence.confidence);
    }
  }
  for (const [entity, tally] of votes) {
    const [best] = [...tally].sort((a, b) => b[1] - a[1]);
    if (best && best[1] >= LEAST_VOTES) entity.kind = best[0];
  }
}
