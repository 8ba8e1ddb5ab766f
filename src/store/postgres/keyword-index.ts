import { sql } from "kysely";
import { inBatches } from "../../text/lists.ts";
import type { KeywordIndex, Posting } from "../dialect.ts";
import { type Db, ROWS_PER_STATEMENT } from "../schema.ts";

/** Every lookup reads all of GIN's list of recent entries, which by default grows to 4 MB. */
const PENDING_LIST_KB = 256;

/**
 * A passage's distinct terms under GIN, with their counts alongside. A tsvector would cap the counts, and with jsonb
 * the planner could not tell a common term from a rare one.
 */
export function postgresKeywordIndex(db: Db, onGrowth: (tx: Db) => void, prefix: "" | "past_" = ""): KeywordIndex {
  const [table, index] = [sql.id(`${prefix}passage_terms`), sql.id(`${prefix}passage_terms_terms`)];
  return {
    async create(tx) {
      await sql`create table ${table} (
        passage_id bigint primary key, terms text[] collate "C" not null, frequencies integer[] not null)
        with (toast_tuple_target = 8160)`.execute(tx);
      await sql`create index ${index} on ${table} using gin (terms)
        with (gin_pending_list_limit = ${sql.lit(PENDING_LIST_KB)})`.execute(tx);
    },

    async add(tx, passages) {
      for (const batch of inBatches(passages, ROWS_PER_STATEMENT)) {
        const rows = batch.map(({ id, terms }) => {
          const counts = new Map<string, number>();
          for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
          return sql`(${id}, ${[...counts.keys()]}, ${[...counts.values()]})`;
        });
        await sql`insert into ${table} (passage_id, terms, frequencies) values ${sql.join(rows)}`.execute(tx);
      }
      onGrowth(tx);
    },

    async remove(tx, passageIds) {
      if (passageIds.length > 0) await sql`delete from ${table} where passage_id = any(${passageIds})`.execute(tx);
    },

    async postings(term, eligible) {
      const { rows } = await sql<Posting>`
        select eligible.id, eligible.term_count, frequencies[array_position(terms, ${term})] as frequency
        from ${table} join ${eligible} as eligible on eligible.id = passage_id
        where terms @> array[${term}::text]`.execute(db);
      return rows;
    },
  };
}
