import { type Hit, hitsAt, type RankingPolicy } from "../search/index.ts";
import type { Graphs } from "./graphs.ts";
import type { Entity } from "./resolve/graph.ts";

/** How many of the best pages may bring in the entity next to them. */
const PAGES_FOLLOWED = 2;
/** A page of the right kind counts as if it ranked this many times higher. */
const PROMOTION = 4;
const DEEPEST = 40;

/**
 * "The company whose founder sails" is told on the founder's page. When a query describes a person or a company,
 * pages of that kind move up, and the best pages of the other kind bring in their employer or founder.
 */
export function describedEntityPolicy(graphs: Graphs): RankingPolicy {
  return async (hits, { query, view, scope }) => {
    if (hits.length === 0 || hits[0]?.ranks.graph) return hits;
    const { describedKind } = await import("./question/described-kind.ts");
    const kind = describedKind(query, await graphs.lexicon());
    if (!kind) return hits;
    const graph = await graphs.seenBy(view, scope.documents);
    const entityOf = ({ source, path }: Hit): Entity | undefined => graph.names.at(source, path);

    const firstOfPage = new Map<number, Hit>();
    for (const hit of hits.slice(0, DEEPEST))
      if (!firstOfPage.has(hit.documentId)) firstOfPage.set(hit.documentId, hit);
    const places = new Map(hits.map((hit, at) => [hit, at + 1]));
    for (const hit of firstOfPage.values()) {
      const entity = entityOf(hit);
      // The best hit stays the best, whatever its kind.
      const promoted = 1 + (places.get(hit) ?? 0) / PROMOTION;
      if (entity?.kind === kind && !entity.guessed && hit !== hits[0]) places.set(hit, promoted);
    }
    for (const [at, hit] of [...firstOfPage.values()].slice(0, PAGES_FOLLOWED).entries()) {
      const entity = entityOf(hit);
      if (!entity || entity.guessed || entity.kind === kind) continue;
      const [page] = graph
        .factsAbout(entity)
        .filter(({ type, status }) => status === "current" && type === (kind === "company" ? "works_at" : "founded"))
        .sort((a, b) => b.confidence - a.confidence)
        .flatMap(({ subject, object }) => (kind === "company" ? object : subject).page ?? []);
      if (!page || page === entity.page) continue;
      const neighbour =
        hits.find(({ documentId }) => documentId === page.documentId) ??
        (await hitsAt(view, [{ documentId: page.documentId, line: 1 }]))[0];
      if (neighbour) places.set(neighbour, Math.min(places.get(neighbour) ?? Infinity, at + 1.1));
    }
    return [...places].sort((a, b) => a[1] - b[1]).map(([hit]) => hit);
  };
}
