import { sql } from "kysely";
import { inBatches } from "../../text/lists.ts";
import type { KeywordIndex, Posting } from "../dialect.ts";
import { type Db, ROWS_PER_STATEMENT } from "../schema.ts";

/** FTS5 as a plain inverted index: terms arrive analysed, and its ASCII tokenizer only splits them at spaces. */
export function sqliteKeywordIndex(db: Db, prefix: "" | "past_" = ""): KeywordIndex {
  const [table, instances] = [sql.id(`${prefix}passage_terms`), sql.id(`${prefix}term_instances`)];
  return {
    async create(tx) {
      await sql`create virtual table ${table} using fts5(
        terms, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '_'")`.execute(tx);
      await sql`create virtual table ${instances} using fts5vocab(${table}, instance)`.execute(tx);
    },

    async add(tx, passages) {
      for (const batch of inBatches(passages, ROWS_PER_STATEMENT)) {
        const rows = batch.map(({ id, terms }) => sql`(${BigInt(id)}, ${terms.join(" ")})`);
        await sql`insert into ${table} (rowid, terms) values ${sql.join(rows)}`.execute(tx);
      }
    },

    async remove(tx, passageIds) {
      for (const batch of inBatches(passageIds, ROWS_PER_STATEMENT)) {
        await sql`delete from ${table} where rowid in (${sql.join(batch.map(BigInt))})`.execute(tx);
      }
    },

    async postings(term, eligible) {
      // CROSS JOIN fixes the order: postings first, then one lookup each.
      const { rows } = await sql<Posting>`
        select eligible.id, eligible.term_count, hits.frequency
        from (select doc, count(*) as frequency from ${instances} where term = ${term} group by doc) as hits
        cross join ${eligible} as eligible
        where eligible.id = hits.doc`.execute(db);
      return rows;
    },
  };
}
