import Database from "better-sqlite3";
import { sql } from "kysely";
import type { BulkAccess, Cell } from "../bulk.ts";
import { explainFault } from "./failures.ts";

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export function sqliteBulkAccess(file: string, writer: Database.Database): BulkAccess {
  return {
    async snapshot(work) {
      const source = new Database(file, { readonly: true });
      try {
        source.exec("begin");
        return await work({
          schemaVersion: source.prepare<[], number>("select max(number) from migrations").pluck().get() ?? 0,
          async *rows({ name, columns }) {
            const query = `select ${columns.map(quoted).join()} from ${quoted(name)}`;
            yield* source.prepare<[], Cell[]>(query).raw().iterate();
          },
          lastId: async (table) =>
            source.prepare<[string], number>("select seq from sqlite_sequence where name = ?").pluck().get(table) ?? 0,
        });
      } catch (error) {
        throw (error instanceof Database.SqliteError && explainFault(error, file)) || error;
      } finally {
        source.close();
      }
    },

    async load(tx, _tables, work) {
      await sql`pragma defer_foreign_keys = on`.execute(tx);
      const triggers = writer
        .prepare<[], { name: string; sql: string }>("select name, sql from sqlite_schema where type = 'trigger'")
        .all();
      for (const { name } of triggers) writer.exec(`drop trigger ${quoted(name)}`);
      await work({
        async insert(table, columns, rows) {
          const places = columns.map(() => "?").join();
          const statement = writer.prepare(
            `insert into ${quoted(table)} (${columns.map(quoted).join()}) values (${places})`,
          );
          for (const row of rows) statement.run(row);
        },
        async setLastId(table, id) {
          await sql`delete from sqlite_sequence where name = ${table}`.execute(tx);
          await sql`insert into sqlite_sequence (name, seq) values (${table}, ${BigInt(id)})`.execute(tx);
        },
      });
      for (const trigger of triggers) writer.exec(trigger.sql);
    },
  };
}
