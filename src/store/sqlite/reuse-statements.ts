import type { SqliteDatabase, SqliteStatement } from "kysely";
import { RecentValues } from "../../text/recent-values.ts";

const MOST_KEPT = 200;
/** A longer one is a bulk insert, which holds much memory and seldom comes again. */
const LONGEST_KEPT = 16_000;

/** With its visibility rules, a query on a small brain takes longer to compile than to run. */
export function reuseStatements(database: SqliteDatabase): SqliteDatabase {
  const kept = new RecentValues<SqliteStatement>(MOST_KEPT);
  return {
    close: () => database.close(),
    prepare(sql) {
      if (sql.length > LONGEST_KEPT) return database.prepare(sql);
      const statement = kept.get(sql) ?? database.prepare(sql);
      kept.set(sql, statement);
      return statement;
    },
  };
}
