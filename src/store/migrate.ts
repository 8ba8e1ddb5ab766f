import { OnrecordError } from "../text/errors.ts";
import { timestamp } from "../text/time.ts";
import type { Dialect } from "./dialect.ts";
import { initial } from "./migrations/0001-initial.ts";
import { links } from "./migrations/0002-links.ts";
import { history } from "./migrations/0003-history.ts";
import { proposals } from "./migrations/0004-proposals.ts";
import { holds } from "./migrations/0005-holds.ts";
import { memory } from "./migrations/0006-memory.ts";
import { policy } from "./migrations/0007-policy.ts";
import { distillation } from "./migrations/0008-distillation.ts";
import { answers } from "./migrations/0009-answers.ts";
import { email } from "./migrations/0010-email.ts";
import { quality } from "./migrations/0011-quality.ts";
import { connections } from "./migrations/0012-connections.ts";
import { searchIndex } from "./migrations/0013-search-index.ts";
import type { Db, ReadDb } from "./schema.ts";

/** Numbered by position, from 1. Append only: a released migration never changes. */
const MIGRATIONS: readonly { name: string; apply(tx: Db, dialect: Dialect): Promise<void> }[] = [
  { name: "initial", apply: initial },
  { name: "links", apply: links },
  { name: "history", apply: history },
  { name: "proposals", apply: proposals },
  { name: "holds", apply: holds },
  { name: "memory", apply: memory },
  { name: "policy", apply: policy },
  { name: "distillation", apply: distillation },
  { name: "answers", apply: answers },
  { name: "email", apply: email },
  { name: "quality", apply: quality },
  { name: "connections", apply: connections },
  { name: "search index", apply: searchIndex },
];

export const SCHEMA_VERSION = MIGRATIONS.length;

/** Brings the schema to `version` in one transaction, so a migration that fails or is killed changes nothing. */
export async function migrate(dialect: Dialect, version = SCHEMA_VERSION): Promise<void> {
  // Most opens have nothing to do, and should not queue behind a writer to find that out.
  if ((await schemaVersionOf(dialect)) >= version) return;

  await dialect.write(async (tx) => {
    await dialect.lock(tx, "migrations");
    await tx.schema
      .createTable("migrations")
      .ifNotExists()
      .addColumn("number", "integer", (column) => column.primaryKey())
      .addColumn("name", "text", (column) => column.notNull())
      .addColumn("applied_at", "text", (column) => column.notNull())
      .execute();
    await dialect.excludeWriters(tx);
    let { number } = await latestMigration(tx, dialect);
    if (number > 0 && number < version) await dialect.copyBeforeUpgrade();
    for (const { name, apply } of MIGRATIONS.slice(number, version)) {
      await apply(tx, dialect);
      number += 1;
      await tx.insertInto("migrations").values({ number, name, applied_at: timestamp() }).execute();
    }
  });
}

/** Zero where there is no brain yet. One from a newer release is refused. */
export async function schemaVersionOf(dialect: Dialect): Promise<number> {
  return (await dialect.hasTable("migrations")) ? (await latestMigration(dialect.db, dialect)).number : 0;
}

/** Given the brain's location, it refuses one from a newer release. */
export async function latestMigration(
  db: ReadDb,
  brain?: { location: string },
): Promise<{ number: number; applied_at?: string }> {
  const query = db.selectFrom("migrations").select(["number", "applied_at"]).orderBy("number", "desc").limit(1);
  const latest = (await query.executeTakeFirst()) ?? { number: 0 };
  if (brain && latest.number > SCHEMA_VERSION) {
    throw new OnrecordError(
      "conflict",
      `The brain at ${brain.location} was written by a newer Onrecord (schema ${latest.number}; this release knows ${SCHEMA_VERSION}). It was left untouched. Upgrade Onrecord to open it.`,
    );
  }
  return latest;
}
