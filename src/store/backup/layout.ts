import { sql } from "kysely";
import type { Table } from "../bulk.ts";
import { migrate } from "../migrate.ts";
import { DERIVED_TABLES } from "../search-index/tables.ts";
import { openSqlite } from "../sqlite/dialect.ts";

/** What a restore makes afresh: the schema's record, and the search index. */
const NOT_COPIED = new Set(["migrations", ...DERIVED_TABLES]);

/**
 * The tables that a backup holds at this version of the schema, each after those it refers to. They are read off a
 * brain migrated in memory, so a new table cannot be forgotten, nor a stranger's in the same database taken.
 */
export async function tablesAt(schemaVersion: number): Promise<Table[]> {
  const model = await openSqlite(":memory:");
  try {
    await migrate(model, schemaVersion);
    const { rows } = await model.write((tx) =>
      sql<{ name: string; definition: string; column: string }>`
        select tables.name, tables.sql as definition, columns.name as column
        from sqlite_schema as tables
        join pragma_table_list as list on list.name = tables.name and list.type = 'table'
        join pragma_table_info(tables.name) as columns
        where tables.type = 'table' and tables.name not glob 'sqlite_*'
        order by tables.rowid, columns.cid`.execute(tx),
    );
    const tables = new Map<string, Table>();
    for (const { name, definition, column } of rows.filter(({ name }) => !NOT_COPIED.has(name))) {
      const table = tables.get(name) ?? { name, columns: [], hasCounter: /\bautoincrement\b/i.test(definition) };
      tables.set(name, table);
      table.columns.push(column);
    }
    return [...tables.values()];
  } finally {
    await model.close();
  }
}
