import { QueryCreator, type SelectQueryBuilder } from "kysely";
import { type EligiblePassages, lacksVector, type Neighbour, type Posting, type Store } from "../store/index.ts";
import type { Principal } from "./principal.ts";
import { rowFilter } from "./row-filter.ts";
import { type VisibleTables, visibilityRules } from "./visibility.ts";

export type ViewDb = Pick<QueryCreator<VisibleTables>, "selectFrom">;

/** A query over the view's passages, narrowed further by a search's own filters. */
export type PassageScope = SelectQueryBuilder<VisibleTables, "passages", object>;

/** The store as one principal sees it, and the only way that a handler reads content. */
export interface View {
  readonly db: ViewDb;
  /** The day (YYYY-MM-DD, UTC) at whose end it shows the documents; undefined for the present. */
  readonly day: string | undefined;
  /** The same principal's view on another day. */
  on(day: string | undefined): View;
  postings(term: string, scope: PassageScope): Promise<Posting[]>;
  nearest(model: string, query: Float32Array, scope: PassageScope, limit: number): Promise<Neighbour[]>;
  /** Whether any passage in scope has no vector of this model. */
  lacksVectors(model: string, scope: PassageScope): Promise<boolean>;
}

export function createView(store: Store, principal: Principal, day?: string): View {
  const filtered = store.db.withPlugin(rowFilter(visibilityRules(store.db, principal, day)));
  const eligible = (scope: PassageScope): EligiblePassages =>
    scope.select(["passages.id", "passages.term_count", "passages.vector_key"]);
  return {
    db: new QueryCreator<VisibleTables>({ executor: filtered.getExecutor() }),
    day,
    on: (other) => createView(store, principal, other),
    async postings(term, scope) {
      const present = await store.keywords.postings(term, eligible(scope));
      return day ? present.concat(await store.pastKeywords.postings(term, eligible(scope))) : present;
    },
    nearest: (model, query, scope, limit) => store.vectors.nearest(model, query, eligible(scope), limit),
    async lacksVectors(model, scope) {
      const lacking = store.db
        .selectFrom((eb) => eb.parens(eligible(scope)).as("passages"))
        .select("passages.id")
        .where((eb) => lacksVector(eb.ref("passages.vector_key"), model));
      return (await lacking.limit(1).executeTakeFirst()) !== undefined;
    },
  };
}
