import { CompiledQuery, sql } from "kysely";
import { inBatches } from "../../text/lists.ts";
import type { BulkAccess, Cell, Loader, Table } from "../bulk.ts";
import type { VectorColumn } from "../dialect.ts";
import { latestMigration } from "../migrate.ts";
import type { Db } from "../schema.ts";

/** Few, since one row can hold a whole document. */
const ROWS_PER_FETCH = 200;
const MOST_PARAMETERS = 30_000;

export function postgresBulkAccess(reader: Db, vectors: VectorColumn): BulkAccess {
  return {
    snapshot: (work) =>
      reader
        .transaction()
        .setIsolationLevel("repeatable read")
        .setAccessMode("read only")
        .execute(async (tx) => {
          await waitForSlowDisks(tx);
          return work({
            schemaVersion: (await latestMigration(tx)).number,
            rows: (table) => readRows(tx, table, vectors),
            async lastId(table) {
              const { rows } = await sql<{ id: number | null }>`
                select pg_sequence_last_value(pg_get_serial_sequence(${table}, 'id')::regclass) as id`.execute(tx);
              return rows[0]?.id ?? 0;
            },
          });
        }),

    async load(tx, tables, work) {
      await waitForSlowDisks(tx);
      const names = tables.map(({ name }) => name);
      const { rows: references } = await sql<{ relname: string; conname: string }>`
        select relname, conname from pg_constraint join pg_class on pg_class.oid = conrelid
        where contype = 'f' and not condeferrable
          and conrelid in (select to_regclass(name) from unnest(${names}::text[]) as name)`.execute(tx);
      const alterReferences = async (timing: string): Promise<void> => {
        for (const { relname, conname } of references)
          await sql`alter table ${sql.id(relname)} alter constraint ${sql.id(conname)} ${sql.raw(timing)}`.execute(tx);
      };
      const switchTriggers = async (state: "enable" | "disable"): Promise<void> => {
        for (const name of names) await sql`alter table ${sql.id(name)} ${sql.raw(state)} trigger user`.execute(tx);
      };
      await switchTriggers("disable");
      await alterReferences("deferrable initially deferred");
      await work(loaderOn(tx, vectors));
      await sql`analyze ${sql.join(names.map((name) => sql.id(name)))}`.execute(tx);
      await sql`set constraints all immediate`.execute(tx);
      await alterReferences("not deferrable");
      await switchTriggers("enable");
    },
  };
}

async function waitForSlowDisks(tx: Db): Promise<void> {
  await sql`set local idle_in_transaction_session_timeout = 0`.execute(tx);
}

async function* readRows(tx: Db, { name, columns }: Table, vectors: VectorColumn): AsyncIterable<Cell[]> {
  const selected = columns.map((column) => (isVector(name, column) ? vectors.bytes.as(column) : sql.id(column)));
  await sql`declare table_rows no scroll cursor for select ${sql.join(selected)} from ${sql.id(name)}`.execute(tx);
  const asCell = (column: string, value: Cell = null): Cell =>
    isVector(name, column) && Buffer.isBuffer(value) ? Buffer.from(vectors.fromBytes(value).buffer) : value;
  const fetch = CompiledQuery.raw(`fetch ${ROWS_PER_FETCH} from table_rows`);
  for (;;) {
    const { rows } = await tx.executeQuery<Record<string, Cell>>(fetch);
    for (const row of rows) yield columns.map((column) => asCell(column, row[column]));
    if (rows.length < ROWS_PER_FETCH) break;
  }
  await sql`close table_rows`.execute(tx);
}

function loaderOn(tx: Db, vectors: VectorColumn): Loader {
  return {
    async insert(table, columns, rows) {
      const names = sql.join(columns.map((column) => sql.id(column)));
      const asValue = (cell: Cell, at: number): unknown =>
        Buffer.isBuffer(cell) && isVector(table, columns[at])
          ? vectors.toSql(new Float32Array(new Uint8Array(cell).buffer))
          : cell;
      for (const batch of inBatches(rows, Math.floor(MOST_PARAMETERS / columns.length))) {
        const values = batch.map((row) => sql`(${sql.join(row.map(asValue))})`);
        await sql`insert into ${sql.id(table)} (${names}) values ${sql.join(values)}`.execute(tx);
      }
    },
    async setLastId(table, id) {
      await sql`select setval(pg_get_serial_sequence(${table}, 'id'), ${id})`.execute(tx);
    },
  };
}

function isVector(table: string, column: string | undefined): boolean {
  return table === "vectors" && column === "vector";
}
