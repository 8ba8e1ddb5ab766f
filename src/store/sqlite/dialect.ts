import { Kysely, SqliteDialect, sql } from "kysely";
import { systemCodeOf } from "../../text/errors.ts";
import type { Dialect } from "../dialect.ts";
import type { Db, Schema } from "../schema.ts";
import { sqliteBulkAccess } from "./bulk.ts";
import { connect, retryWhileBusy } from "./connection.ts";
import { explainFault } from "./failures.ts";
import { reuseStatements } from "./reuse-statements.ts";
import { copyBeforeUpgrade, findUpgradeCopy } from "./upgrade-copy.ts";
import { findDamage, syncLog } from "./upkeep.ts";
import { sqliteVectorColumn } from "./vector-column.ts";

export async function openSqlite(location: string): Promise<Dialect> {
  const { reader, writer } = await connect(location);
  const db = new Kysely<Schema>({ dialect: new SqliteDialect({ database: reuseStatements(reader) }) });
  const statements = reuseStatements(writer);
  const writes = new Kysely<Schema>({ dialect: new SqliteDialect({ database: statements }) });

  const explain = (error: unknown): never => {
    throw explainFault(error, location) ?? error;
  };

  // Kysely's own transactions begin deferred, and fail instead of waiting when two writers meet.
  const write = <T>(work: (tx: Db) => Promise<T>): Promise<T> =>
    writes.connection().execute(async (tx) => {
      await retryWhileBusy(async () => writer.exec("begin immediate")).catch(explain);
      try {
        const result = await work(tx);
        writer.exec("commit");
        return result;
      } catch (error) {
        if (writer.inTransaction) writer.exec("rollback");
        // Whatever else `work` touched is not the brain's file.
        if (systemCodeOf(error)?.startsWith("SQLITE_")) explain(error);
        throw error;
      }
    });

  return {
    name: "sqlite",
    location,
    db,
    write,
    // One short statement, run for each row, spares both Kysely and SQLite the compiling of long ones.
    async insertRows(_tx, table, rows) {
      if (!rows[0]) return;
      const columns = Object.keys(rows[0]);
      const insert = statements.prepare(
        `insert into ${table} (${columns.join()}) values (${columns.map(() => "?").join()})`,
      );
      for (const row of rows) insert.run(columns.map((column): unknown => Reflect.get(row, column)));
    },
    // A write transaction already excludes every other.
    lock: async () => {},
    excludeWriters: async () => {},
    skipLocked: (query) => query,
    createTableWithId: (tx, name) =>
      tx.schema.createTable(name).addColumn("id", "integer", (column) => column.primaryKey().autoIncrement()),
    hasTable: async (name) => reader.prepare("select 1 from sqlite_schema where name = ?").get(name) !== undefined,
    vectorColumn: sqliteVectorColumn(reader),
    noteGrowth: () => {},
    async eraseRemnants() {
      // The log keeps old pages until it is truncated.
      await writes.connection().execute((tx) => sql`pragma wal_checkpoint(truncate)`.execute(tx));
    },
    checkIntegrity: async () => findDamage(location),
    reindex: () => write(async () => void writer.exec("reindex")),
    flushToDisk: () => syncLog(location).catch(explain),
    bulk: sqliteBulkAccess(location, writer),
    copyBeforeUpgrade: () => copyBeforeUpgrade(location, reader),
    findUpgradeCopy: () => findUpgradeCopy(location),
    async close() {
      reader.close();
      // Taking the connection waits for a transaction in flight.
      await writes.connection().execute(async () => writer.close());
    },
  };
}
