import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "kysely";
import { OnrecordError } from "../../text/errors.ts";
import type { Supervision } from "../../text/progress.ts";
import { timestamp } from "../../text/time.ts";
import type { Table } from "../bulk.ts";
import type { Dialect } from "../dialect.ts";
import { migrate, SCHEMA_VERSION, schemaVersionOf } from "../migrate.ts";
import { openDialect, type StoreLocation } from "../open-dialect.ts";
import type { Db } from "../schema.ts";
import { type Indexed, withSearchIndex } from "../search-index/search-index.ts";
import type { Transfer } from "./back-up.ts";
import { batchesOf, counted } from "./batches.ts";
import type { Batch, Header, RowCounts } from "./format.ts";
import { tablesAt } from "./layout.ts";
import { checkBackupFile, damaged, readBatches } from "./read-file.ts";

/** A brain that has only been checked or served has rows in these, and still counts as empty. */
const BOOKKEEPING = ["audit", "jobs"];

/** A function, because a transaction may run again. */
type Batches = () => AsyncIterable<Batch>;

interface Steps {
  /** Runs once the backup and the brain are both found fit. */
  prepare(header: Header): Promise<void>;
  /** Runs in the transaction, after the last row. It must make the search index, which no backup holds. */
  finish(tx: Db, store: Indexed): Promise<unknown>;
}

/** Fills and indexes an empty brain in one transaction, so a restore that fails or is killed leaves it empty. */
export async function restoreStore(
  into: StoreLocation,
  file: string,
  { prepare, finish }: Steps,
  supervision: Supervision,
): Promise<Transfer> {
  const header = await checkBackupFile(file, supervision.signal);
  const target = withSearchIndex(await openDialect(into));
  try {
    // Before migrating, so that a brain that is refused is not even upgraded.
    const version = await schemaVersionOf(target);
    if (version > 0) {
      const tables = await tablesAt(version);
      await target.write((tx) => requireEmpty(tx, tables, target));
    }
    await prepare(header);
    await migrate(target);
    const restore = (batches: Batches): Promise<RowCounts> =>
      target.write(async (tx) => {
        const counts = await fill(tx, target, SCHEMA_VERSION, file, batches(), supervision);
        await finish(tx, target);
        // Tells a process that has the empty brain open to restart.
        await tx.updateTable("migrations").set({ applied_at: timestamp() }).execute();
        return counts;
      });
    const rows =
      header.schema === SCHEMA_VERSION
        ? await restore(() => readBatches(file))
        : await withUpgraded(file, header.schema, into.home, supervision, restore);
    await target.flushToDisk();
    return { location: target.location, header, rows };
  } finally {
    await target.close();
  }
}

/** Old rows take the path that they would have in place: into a scratch brain of their own age, and its migrations. */
async function withUpgraded<T>(
  file: string,
  schema: number,
  home: string,
  supervision: Supervision,
  work: (batches: Batches) => Promise<T>,
): Promise<T> {
  await mkdir(home, { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(home, "restoring-"));
  const scratch = await openDialect({ home: folder });
  try {
    await migrate(scratch, schema);
    await scratch.write((tx) => fill(tx, scratch, schema, file, readBatches(file), supervision));
    await migrate({ ...scratch, copyBeforeUpgrade: async () => {} });
    const tables = await tablesAt(SCHEMA_VERSION);
    return await scratch.bulk.snapshot((snapshot) => work(() => batchesOf(snapshot, tables)));
  } finally {
    await scratch.close();
    await rm(folder, { recursive: true, force: true });
  }
}

async function fill(
  tx: Db,
  target: Dialect,
  schema: number,
  file: string,
  batches: AsyncIterable<Batch>,
  supervision: Supervision,
): Promise<RowCounts> {
  const tables = await tablesAt(schema);
  await target.excludeWriters(tx);
  await requireEmpty(tx, tables, target);
  for (const name of BOOKKEEPING) await sql`delete from ${sql.id(name)}`.execute(tx);
  const counts: RowCounts = {};
  await target.bulk.load(tx, tables, async (loader) => {
    for await (const { table, columns, rows, last_id } of counted(batches, counts, "Restoring", supervision)) {
      const known = tables.find(({ name }) => name === table)?.columns ?? [];
      if (!columns.every((column) => known.includes(column)) || rows.some((row) => row.length !== columns.length))
        throw damaged(file, `its rows do not fit schema ${schema}`);
      await loader.insert(table, columns, rows);
      if (last_id) await loader.setLastId(table, last_id);
    }
  });
  return counts;
}

async function requireEmpty(tx: Db, tables: readonly Table[], { name: database, location }: Dialect): Promise<void> {
  for (const { name } of tables.filter(({ name }) => !BOOKKEEPING.includes(name))) {
    if ((await sql`select 1 from ${sql.id(name)} limit 1`.execute(tx)).rows.length === 0) continue;
    const advice =
      database === "sqlite" ? "Set ONRECORD_HOME to a new folder" : "Point ONRECORD_DATABASE_URL at a new database";
    throw new OnrecordError(
      "conflict",
      `The brain at ${location} already has content (${name}), and was left as it is. ${advice}, and restore there.`,
    );
  }
}
