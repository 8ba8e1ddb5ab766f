import { QueryCreator, type SelectQueryBuilder } from "kysely";
import { changedSince, currentRevision, type Match, type ScopeQuery, type Store } from "../store/index.ts";
import type { Principal } from "./principal.ts";
import { rowFilter } from "./row-filter.ts";
import { type VisibleTables, visibilityRules } from "./visibility.ts";

export type ViewDb = Pick<QueryCreator<VisibleTables>, "selectFrom">;

/** A query over the view's documents, narrowed further by a search's own filters. */
export type DocumentScope = SelectQueryBuilder<VisibleTables, "documents", object>;

/** The store as one principal sees it, and the only way that a handler reads content. */
export interface View {
  readonly db: ViewDb;
  /** The day (YYYY-MM-DD, UTC) at whose end it shows the documents; undefined for the present. */
  readonly day: string | undefined;
  /** The same principal's view on another day. */
  on(day: string | undefined): View;
  /** The passages in scope that hold any of the terms, best first by BM25. */
  byKeywords(terms: readonly string[], scope: DocumentScope, limit: number): Promise<Match[]>;
  /** The passages in scope closest to a unit vector, best first. */
  nearest(model: string, query: Float32Array, scope: DocumentScope, limit: number): Promise<Match[]>;
  /** Whether any passage in scope, by default in view, has no vector of this model. */
  lacksVectors(model: string, scope?: DocumentScope): Promise<boolean>;
  /** For caches: it grows whenever a document changes, or who may see one. It counts hidden ones, so never show it. */
  revision(): Promise<number>;
  /** The ids of the documents, hidden ones too, that a cache made at that revision must read again. */
  changedSince(revision: number): Promise<number[] | "everything">;
}

export function createView(store: Store, principal: Principal, day?: string): View {
  const { rules, head } = visibilityRules(store.db, principal, day);
  const filtered = store.db.withPlugin(rowFilter(rules, head));
  const db = new QueryCreator<VisibleTables>({ executor: filtered.getExecutor() });
  const queries = new WeakMap<DocumentScope, ScopeQuery>();
  const queryFor = (scope: DocumentScope): ScopeQuery => {
    const query = queries.get(scope) ?? { isPast: Boolean(day), all: ownersIn(db, scope, day) };
    queries.set(scope, query);
    return query;
  };
  const view: View = {
    db,
    day,
    on: (other) => (other === day ? view : createView(store, principal, other)),
    byKeywords: (terms, scope, limit) => store.lookups.byKeywords(terms, queryFor(scope), limit),
    nearest: (model, query, scope, limit) => store.lookups.nearest(model, query, queryFor(scope), limit),
    lacksVectors: (model, scope = db.selectFrom("documents")) => store.lookups.lacksVectors(model, queryFor(scope)),
    revision: () => currentRevision(store.db),
    changedSince: (revision) => changedSince(store.db, revision),
  };
  return view;
}

function ownersIn(db: ViewDb, scope: DocumentScope, day: string | undefined): ScopeQuery["all"] {
  if (!day) return scope.select("documents.id as document_id");
  return db
    .selectFrom("document_versions")
    .select(["document_id", "id as version_id"])
    .where("document_id", "in", scope.select("documents.id"));
}
