import { sql } from "kysely";
import { inBatches } from "../../text/lists.ts";
import type { Dialect } from "../dialect.ts";
import { type Db, ROWS_PER_STATEMENT } from "../schema.ts";
import { locationOf } from "./address.ts";
import { postgresBulkAccess } from "./bulk.ts";
import { connect, retryOnConflict } from "./connection.ts";
import { meetRequirements } from "./requirements.ts";
import { analyseGrownTables, findInvalidIndexes, reindexTables, vacuumContent } from "./upkeep.ts";
import { postgresVectorColumn } from "./vector-column.ts";

export async function openPostgres(url: string): Promise<Dialect> {
  const location = locationOf(url);
  const { reader, writer } = connect(url, location);
  const close = async (): Promise<void> => {
    // Each pool waits for the connections that are in use.
    await Promise.all([writer.destroy(), reader.destroy()]);
  };
  try {
    await meetRequirements(writer, location);
  } catch (error) {
    await close();
    throw error;
  }

  const vectorColumn = postgresVectorColumn(reader);
  const growing = new WeakSet<Db>();

  async function write<T>(work: (tx: Db) => Promise<T>): Promise<T> {
    let grew = false;
    const result = await retryOnConflict(() =>
      writer
        .transaction()
        // Whatever the server's default: what follows `lock` must see what the lock's last holder wrote.
        .setIsolationLevel("read committed")
        .execute(async (tx) => {
          const result = await work(tx);
          grew = growing.has(tx);
          return result;
        }),
    );
    // The work is committed, so this must not fail it. Autovacuum catches up with what is missed.
    if (grew) await analyseGrownTables(writer).catch(() => {});
    return result;
  }

  async function lock(tx: Db, name: string): Promise<void> {
    // Advisory locks span the database, which may hold a brain in each of several schemas.
    await sql`select pg_advisory_xact_lock(hashtext(current_schema()), hashtext(${name}))`.execute(tx);
  }

  return {
    name: "postgres",
    location,
    db: reader,
    write,
    async insertRows(tx, table, rows) {
      const anyTable = tx.withTables<Record<string, Record<string, unknown>>>();
      for (const batch of inBatches(rows, ROWS_PER_STATEMENT))
        await anyTable.insertInto<string>(table).values(batch).execute();
    },
    lock,
    // Every write begins by reading this table.
    excludeWriters: async (tx) => void (await sql`lock table migrations in access exclusive mode`.execute(tx)),
    skipLocked: (query) => query.forUpdate().skipLocked(),
    createTableWithId: (tx, name) =>
      tx.schema
        .createTable(name)
        .addColumn("id", "bigint", (column) => column.generatedByDefaultAsIdentity().primaryKey()),
    async hasTable(name) {
      const tables = sql`select 1 from pg_tables where schemaname = current_schema() and tablename = ${name}`;
      return (await tables.execute(reader)).rows.length > 0;
    },
    vectorColumn,
    noteGrowth: (tx) => void growing.add(tx),
    eraseRemnants: () => vacuumContent(writer),
    checkIntegrity: () => findInvalidIndexes(reader),
    reindex: () => reindexTables(writer),
    // The server's own settings decide, and by default a commit waits for the disk.
    flushToDisk: async () => {},
    bulk: postgresBulkAccess(reader, vectorColumn),
    copyBeforeUpgrade: async () => {},
    findUpgradeCopy: () => undefined,
    close,
  };
}
