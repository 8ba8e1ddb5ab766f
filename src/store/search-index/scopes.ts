import type { Compilable, Expression } from "kysely";
import { RecentValues } from "../../text/recent-values.ts";
import type { ReadDb } from "../schema.ts";
import { changedSince, currentRevision } from "./changes.ts";
import { IdSet, joinedIds, splitIds } from "./id-set.ts";

const MOST_KEPT = 500;

/** A query for the documents that a search may draw on. */
export interface ScopeQuery {
  /** On a past day it also names each document's version. */
  readonly all: Expression<{ document_id: number; version_id?: number }> & Compilable;
  readonly isPast: boolean;
}

/** Whose passages are in a scope: documents as they are now, and earlier versions. */
export interface Owners {
  present: IdSet;
  past?: IdSet;
}

/**
 * Turns a scope's query into sets of ids. Running the visibility rules over every document for each search would be
 * most of its time, so the sets are kept by the query's text, and only documents that have changed are asked about.
 */
export class Scopes {
  readonly #db: ReadDb;
  readonly #keys = new WeakMap<ScopeQuery, string>();
  readonly #kept = new RecentValues<{ revision: number; owners: Promise<Owners> }>(MOST_KEPT);

  constructor(db: ReadDb) {
    this.#db = db;
  }

  async ownersIn(scope: ScopeQuery): Promise<Owners> {
    const key = this.#keyOf(scope);
    // Read first, so that what is kept is never older than its revision says.
    const revision = await currentRevision(this.#db);
    const earlier = this.#kept.get(key);
    const entry = earlier?.revision === revision ? earlier : { revision, owners: this.#read(scope, revision, earlier) };
    this.#kept.set(key, entry);
    return entry.owners.catch((error: unknown) => {
      this.#kept.delete(key);
      throw error;
    });
  }

  #keyOf(scope: ScopeQuery): string {
    let key = this.#keys.get(scope);
    if (key === undefined) {
      const { sql, parameters } = scope.all.compile();
      key = sql + JSON.stringify(parameters);
      this.#keys.set(scope, key);
    }
    return key;
  }

  async #read(
    scope: ScopeQuery,
    revision: number,
    earlier: { revision: number; owners: Promise<Owners> } | undefined,
  ): Promise<Owners> {
    const rows = this.#db.selectFrom((eb) => eb.parens(scope.all).as("scope"));
    if (scope.isPast) {
      const ids = await rows
        .leftJoin("past_versions", "past_versions.version_id", "scope.version_id")
        .select((eb) => [
          joinedIds(eb.case().when("past_versions.version_id", "is", null).then(eb.ref("scope.document_id")).end()).as(
            "present",
          ),
          joinedIds(eb.ref("past_versions.version_id")).as("past"),
        ])
        .executeTakeFirst();
      return { present: new IdSet(splitIds(ids?.present)), past: new IdSet(splitIds(ids?.past)) };
    }
    const joined = rows.select((eb) => joinedIds(eb.ref("scope.document_id")).as("ids"));
    const read = async (query: typeof joined): Promise<number[]> => splitIds((await query.executeTakeFirst())?.ids);
    if (earlier && earlier.revision < revision) {
      const changed = await changedSince(this.#db, earlier.revision);
      if (changed !== "everything") {
        const inScope = await read(joined.where("scope.document_id", "in", changed));
        return { present: new IdSet(inScope, (await earlier.owners).present, changed) };
      }
    }
    return { present: new IdSet(await read(joined)) };
  }
}
