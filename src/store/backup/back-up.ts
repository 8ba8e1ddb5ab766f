import { existsSync } from "node:fs";
import { OnrecordError } from "../../text/errors.ts";
import type { Supervision } from "../../text/progress.ts";
import { timestamp } from "../../text/time.ts";
import { VERSION } from "../../text/version.ts";
import { schemaVersionOf } from "../migrate.ts";
import { openDialect, type StoreLocation, sqliteFileIn } from "../open-dialect.ts";
import { batchesOf, counted } from "./batches.ts";
import { FORMAT, FORMAT_VERSION, type Header, type RowCounts } from "./format.ts";
import { tablesAt } from "./layout.ts";
import { writeBackupFile } from "./write-file.ts";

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
      const batches = batchesOf(snapshot, await tablesAt(schema));
      await writeBackupFile(file, header, counted(batches, rows, "Backing up", supervision));
      return { location: dialect.location, header, rows };
    });
  } finally {
    await dialect.close();
  }
}

/** A mistyped variable must not replace last night's backup with an empty one. */
function noBrainAt(location: string): OnrecordError {
  return new OnrecordError(
    "not_found",
    `There is no brain at ${location} to back up. Check ONRECORD_HOME and ONRECORD_DATABASE_URL.`,
  );
}
