import { type Hit, hitsAt, type RankingPolicy } from "../search/index.ts";
import type { Graphs } from "./graphs.ts";
import type { Kind } from "./language/kinds.ts";
import type { Graph } from "./resolve/build-graph.ts";
import type { Entity, Page } from "./resolve/graph.ts";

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

    const firstOfPage = new Map<number, Hit>();
    for (const hit of hits.slice(0, DEEPEST))
      if (!firstOfPage.has(hit.documentId)) firstOfPage.set(hit.documentId, hit);
    const reader = await graphs.readerFor(view, { documents: scope.documents });
    const { result: pages } = await reader.read((graph) =>
      [...firstOfPage.values()].map((hit, at) => {
        const entity = graph.names.at(hit.source, hit.path);
        const known = entity?.guessed ? undefined : entity;
        const leadsOn = known && known.kind !== kind && at < PAGES_FOLLOWED;
        return { hit, isOfKind: known?.kind === kind, next: leadsOn ? pageNextTo(graph, known, kind) : undefined };
      }),
    );

    const places = new Map(hits.map((hit, at) => [hit, at + 1]));
    for (const { hit, isOfKind } of pages) {
      // The best hit stays the best, whatever its kind.
      const promoted = 1 + (places.get(hit) ?? 0) / PROMOTION;
      if (isOfKind && hit !== hits[0]) places.set(hit, promoted);
    }
    for (const [at, { next: page }] of pages.entries()) {
      if (!page) continue;
      const neighbour =
        hits.find(({ documentId }) => documentId === page.documentId) ??
        (await hitsAt(view, [{ documentId: page.documentId, line: 1 }]))[0];
      if (neighbour) places.set(neighbour, Math.min(places.get(neighbour) ?? Infinity, at + 1.1));
    }
    return [...places].sort((a, b) => a[1] - b[1]).map(([hit]) => hit);
  };
}

/** A person's employer, or a company's founder. */
function pageNextTo(graph: Graph, entity: Entity, kind: Kind): Page | undefined {
  const [page] = graph
    .factsAbout(entity, kind === "company" ? "works_at" : "founded")
    .filter(({ status }) => status === "current")
    .sort((a, b) => b.confidence - a.confidence)
    .flatMap(({ subject, object }) => (kind === "company" ? object : subject).page ?? []);
  return page === entity.page ? undefined : page;
}
