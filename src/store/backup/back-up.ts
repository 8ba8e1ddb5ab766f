import { existsSync } from "node:fs";
import { OnrecordError } from "../../text/errors.ts";
import type { Supervision } from "../../text/progress.ts";
import { timestamp } from "../../text/time.ts";
import { VERSION } from "../../text/version.ts";
import { schemaVersionOf } from "../migrate.ts";
import { openDialect, type StoreLocation, sqliteFileIn } from "../open-dialect.ts";
import { batchesOf, counted } from "./batches.ts";
import { type Batch, FORMAT, FORMAT_VERSION, type Header, type RowCounts } from "./format.ts";
import { tablesAt } from "./layout.ts";
import { writeBackupFile } from "./write-file.ts";

/** A brain without a row in any of these has been given nothing to keep. */
const RECORDS = ["sources", "memory_changes", "email_threads", "principals"];

export interface Transfer {
  /** The database, for people to read. */
  location: string;
  header: Header;
  rows: RowCounts;
}

/** Never migrates, so that a new release can back a brain up before it upgrades it. */
export async function backUpStore(
  from: StoreLocation,
  file: string,
  key: Header["key"],
  supervision: Supervision,
): Promise<Transfer> {
  if (!from.databaseUrl && !existsSync(sqliteFileIn(from.home))) throw noBrainAt(from.home);
  if (["-wal", "-shm", "-journal"].some((ending) => file === sqliteFileIn(from.home) + ending))
    throw new OnrecordError("conflict", `${file} belongs to the database. Name another file.`);
  const dialect = await openDialect(from);
  try {
    if ((await schemaVersionOf(dialect)) === 0) throw noBrainAt(dialect.location);
    return await dialect.bulk.snapshot(async (snapshot) => {
      const schema = snapshot.schemaVersion;
      const header: Header = {
        format: FORMAT,
        version: FORMAT_VERSION,
        schema,
        release: VERSION,
        created_at: timestamp(),
        key,
      };
      const rows: RowCounts = {};
      const batches = counted(batchesOf(snapshot, await tablesAt(schema)), rows, "Backing up", supervision);
      await writeBackupFile(file, header, existsSync(file) ? withRecords(batches, dialect.location, file) : batches);
      return { location: dialect.location, header, rows };
    });
  } finally {
    await dialect.close();
  }
}

/** Any command makes an empty brain, which a wrong folder or a slip for `restore` must not put in a backup's place. */
async function* withRecords(batches: AsyncIterable<Batch>, location: string, file: string): AsyncIterable<Batch> {
  let hasRecords = false;
  for await (const batch of batches) {
    hasRecords ||= RECORDS.includes(batch.table) && batch.rows.length > 0;
    yield batch;
  }
  if (hasRecords) return;
  throw new OnrecordError(
    "conflict",
    `The brain at ${location} is empty, so the backup ${file} was left alone. Check ONRECORD_HOME and ONRECORD_DATABASE_URL, use \`onrecord restore\` to fill the brain, or name a new file.`,
  );
}

function noBrainAt(location: string): OnrecordError {
  return new OnrecordError(
    "not_found",
    `There is no brain at ${location} to back up. Check ONRECORD_HOME and ONRECORD_DATABASE_URL.`,
  );
}
