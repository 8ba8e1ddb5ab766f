import type { Kind } from "../language/kinds.ts";
import { splitWords } from "../language/tokens.ts";
import type { Graph } from "../resolve/build-graph.ts";
import { compareText, type Entity, type Evidence, mayBe } from "../resolve/graph.ts";
import type { Hop, Move } from "./plan-walk.ts";

export interface Answer {
  entity: Entity;
  relation: string;
  confidence: number;
  /** Some hop rests on a guess. */
  inferred: boolean;
  /** For the last hop, then for the one before. */
  evidence: Evidence[];
}

const LEAST_CONFIDENCE = 0.2;
/** Beside a well-attested answer, a faint one is more often a misreading than a fact. */
const LEAST_SHARE_OF_BEST = 0.35;
const QUOTES_PER_HOP = 2;

/** The entities that the hops lead to, best first. */
export function walk(graph: Graph, anchors: readonly Entity[], hops: readonly Hop[], former: boolean): Answer[] {
  let reached = anchors.map(
    (entity): Answer => ({ entity, relation: "", confidence: 1, inferred: false, evidence: [] }),
  );
  for (const [index, { attempts, kind }] of hops.entries()) {
    const from = reached;
    reached = [];
    for (const moves of attempts) {
      const found = from.flatMap((start) =>
        moves.flatMap((move) => follow(graph, start, move, former && index === hops.length - 1)),
      );
      reached = strongest(found.filter(({ entity }) => !anchors.includes(entity) && isWanted(entity, kind)));
      if (reached.length > 0) break;
    }
  }
  return reached;
}

function isWanted(entity: Entity, kind: Kind | undefined): boolean {
  // People call a vendor's product a system, and a product a project.
  return !kind || mayBe(entity, kind === "service" || kind === "project" ? ["service", "project", "company"] : [kind]);
}

function follow(graph: Graph, start: Answer, { type, to, title, ended }: Move, former: boolean): Answer[] {
  const status = (former && !type.permanent) || ended ? "ended" : "current";
  return graph.factsAbout(start.entity, type.name).flatMap((fact) => {
    if (fact.status !== status || fact[to] === start.entity) return [];
    const evidence = fact.evidence.filter(
      ({ quote }) => !title || splitWords(quote).some(({ lemma }) => lemma === title),
    );
    if (evidence.length === 0 || fact.confidence < LEAST_CONFIDENCE) return [];
    const distinct = evidence.filter(
      (one, at) => at < 8 && evidence.findIndex(({ quote }) => quote === one.quote) === at,
    );
    return {
      entity: fact[to],
      relation: type.name,
      confidence: start.confidence * fact.confidence,
      inferred: start.inferred || evidence[0]?.origin === "inferred",
      evidence: [...distinct.slice(0, QUOTES_PER_HOP), ...start.evidence.slice(0, 1)],
    };
  });
}

function strongest(answers: readonly Answer[]): Answer[] {
  const ranked = answers.toSorted((a, b) => b.confidence - a.confidence || compareText(a.entity.id, b.entity.id));
  const floor = (ranked[0]?.confidence ?? 0) * LEAST_SHARE_OF_BEST;
  const best = new Map<Entity, Answer>();
  const stated = new Set(ranked.flatMap(({ inferred, relation }) => (inferred ? [] : relation)));
  // When the record states one meaning of a vague phrase, a guess at another meaning is no answer.
  const meant = ranked.filter(({ relation }) => stated.size === 0 || stated.has(relation));
  for (const answer of meant)
    if (answer.confidence >= floor && !best.has(answer.entity)) best.set(answer.entity, answer);
  return [...best.values()];
}
