import type { View } from "../access/index.ts";
import type { ModelSource } from "../settings/index.ts";
import { inBatches } from "../text/lists.ts";
import { fuse } from "./fuse.ts";
import { collapseDuplicates, type Hit, loadHits } from "./hit.ts";
import type { Entity, Lane, LaneRequest, LaneStatus, Mode } from "./lane.ts";
import { rerank } from "./rerank.ts";
import { type Filters, scopeOf } from "./scope.ts";
import { unavailable } from "./unavailable.ts";

const LANE_DEPTH = 100;
const DEEPEST_LANE = 6400;

export interface SearchRequest extends Filters {
  query: string;
  mode: Mode;
  limit: number;
  /** For an answer, retired passages are left out. For a comparison, the order is relevance alone. */
  purpose?: "answer" | "comparison";
}

export interface Findings {
  hits: Hit[];
  entities: Entity[];
  lanes: Record<string, LaneStatus>;
}

/** Reorders or marks ranked hits by something other than relevance. */
export type RankingPolicy = (hits: Hit[], request: LaneRequest) => Promise<Hit[]>;

export interface Variation {
  /** What stands in for a lane; undefined leaves it out. */
  lane?(lane: Lane): Lane | undefined;
  /** Whether to keep a policy. */
  policy?(policy: RankingPolicy): boolean;
  /** These override a request's own. */
  filters?: Filters;
}

/** The one search: lanes, fusion, reranking, policies. */
export class Searcher {
  readonly #lanes: readonly Lane[];
  readonly #policies: readonly RankingPolicy[];
  readonly #models: ModelSource;
  readonly #fixed: Filters;

  constructor(lanes: readonly Lane[], policies: readonly RankingPolicy[], models: ModelSource, fixed: Filters = {}) {
    this.#lanes = lanes;
    this.#policies = policies;
    this.#models = models;
    this.#fixed = fixed;
  }

  /** The same search with some part changed, to measure what that part is worth. */
  varied({ lane = (same) => same, policy = () => true, filters }: Variation): Searcher {
    const lanes = this.#lanes.flatMap((own) => lane(own) ?? []);
    return new Searcher(lanes, this.#policies.filter(policy), this.#models, filters);
  }

  async find(
    view: View,
    { query, mode, limit, purpose, ...filters }: SearchRequest,
    signal: AbortSignal,
  ): Promise<Findings> {
    const scope = await scopeOf(view, { ...filters, ...this.#fixed });
    const request = { query, mode, view, scope, signal, limit: LANE_DEPTH };
    const { leading, ...fused } = await this.#gather(request, limit);
    const others = fused.hits.filter((hit) => !leading.includes(hit));
    const reranked = await this.#rerank(query, mode, others, signal);
    let hits = [...leading, ...reranked.hits];
    for (const policy of purpose === "comparison" ? [] : this.#policies)
      hits = await policy(hits, { ...request, limit });
    if (purpose === "answer") hits = hits.filter((hit) => !hit.retired);
    return { ...fused, hits: hits.slice(0, limit), lanes: { ...fused.lanes, rerank: reranked.status } };
  }

  /** Passages that were reached some other way, marked as a search for the query would mark them. */
  async mark(
    view: View,
    found: Hit[],
    { query, source }: Pick<SearchRequest, "query" | "source">,
    signal: AbortSignal,
  ): Promise<Hit[]> {
    const scope = await scopeOf(view, { source, ...this.#fixed });
    const documentIds = found.map(({ documentId }) => documentId);
    const inScope = await scope.documents.select("documents.id").where("documents.id", "in", documentIds).execute();
    const request = { query, mode: "keyword" as const, view, scope, signal, limit: Infinity };
    let hits = found.filter(({ documentId }) => inScope.some(({ id }) => id === documentId));
    for (const policy of this.#policies) hits = await policy(hits, request);
    return hits;
  }

  async #gather(request: LaneRequest, wanted: number): Promise<Findings & { leading: Hit[] }> {
    const results = await Promise.all(this.#lanes.map(async (lane) => ({ ...lane, ...(await lane.search(request)) })));
    const loaded: Hit[] = [];
    for (const batch of inBatches(fuse(results), 1000)) loaded.push(...(await loadHits(request.view, batch)));
    const hits = collapseDuplicates(loaded);

    // Many copies of one text can fill the lanes and leave the page short.
    const lanesHoldMore = results.some(({ ids }) => ids.length >= request.limit);
    if (hits.length < wanted && lanesHoldMore && request.limit < DEEPEST_LANE) {
      return this.#gather({ ...request, limit: request.limit * 4 }, wanted);
    }
    const answering = results.filter(({ entities }) => entities?.length);
    return {
      hits,
      leading: [...new Set(answering.flatMap(({ ids }) => ids))].flatMap(
        (id) => hits.find((hit) => hit.id === id) ?? [],
      ),
      entities: answering.flatMap(({ entities }) => entities ?? []),
      lanes: Object.fromEntries(results.map(({ name, status }) => [name, status])),
    };
  }

  async #rerank(
    query: string,
    mode: Mode,
    hits: Hit[],
    signal: AbortSignal,
  ): Promise<{ hits: Hit[]; status: LaneStatus }> {
    if (mode !== "best") return { hits, status: { status: "skipped" } };
    const { reranker } = await this.#models.current();
    if (!reranker) return { hits, status: { status: "off" } };
    if (hits.length === 0) return { hits, status: { status: "skipped" } };
    try {
      return { hits: await rerank(reranker, query, hits, signal), status: { status: "ok", model: reranker.id } };
    } catch (error) {
      return { hits, status: unavailable(reranker.id, error) };
    }
  }
}
