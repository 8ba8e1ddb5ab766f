import { sql } from "kysely";
import { messageOf, OnrecordError } from "../../text/errors.ts";
import type { Db } from "../schema.ts";

/** The oldest that it has been run on. */
const OLDEST_PGVECTOR = "0.8.0";

interface Facts {
  encoding: string;
  schema: string | null;
  /** Whether this user may make tables there, as migrations need. */
  may_create: 0 | 1 | null;
  /** The version of pgvector that the server could install, and the one that this database has. */
  available: string | null;
  installed: string | null;
  vector_type: string | null;
}

/** Refuses a database that cannot hold a brain, and turns pgvector on where it is only off. */
export async function meetRequirements(db: Db, location: string): Promise<void> {
  const refuse = (problem: string): OnrecordError =>
    new OnrecordError("unavailable", `Cannot keep a brain in ${location}: ${problem}`);
  const { rows } = await sql<Facts>`
    select current_setting('server_encoding') as encoding, current_schema() as schema,
      has_schema_privilege(current_schema(), 'create') as may_create,
      (select default_version from pg_available_extensions where name = 'vector') as available,
      (select extversion from pg_extension where extname = 'vector') as installed,
      to_regtype('vector')::text as vector_type`.execute(db);
  const [facts] = rows;

  if (facts?.encoding !== "UTF8") {
    throw refuse(
      `its encoding is ${facts?.encoding}. Make a database with CREATE DATABASE name ENCODING 'UTF8' TEMPLATE template0.`,
    );
  }
  if (!facts.schema) throw refuse("its search_path names no schema that this user can use. Create one, or grant it.");
  const version = facts.installed ?? facts.available;
  if (!version) throw refuse(`the server lacks the pgvector extension. Install pgvector ${OLDEST_PGVECTOR} or later.`);
  if (version.localeCompare(OLDEST_PGVECTOR, "en", { numeric: true }) < 0) {
    const update = facts.installed ? ", then run ALTER EXTENSION vector UPDATE" : "";
    throw refuse(`it has pgvector ${version}. Install ${OLDEST_PGVECTOR} or later${update}.`);
  }
  if (facts.installed && !facts.vector_type) {
    throw refuse("pgvector is in a schema outside the search_path. Add that schema to this user's search_path.");
  }
  if (!facts.installed) {
    await turnPgvectorOn(db).catch((error: unknown) => {
      throw refuse(`${messageOf(error)}. Have a superuser run CREATE EXTENSION vector in this database.`);
    });
  }
  if (!facts.may_create) {
    throw refuse(`this user may not create tables. Give it the right with GRANT CREATE ON SCHEMA ${facts.schema}.`);
  }
}

function turnPgvectorOn(db: Db): Promise<void> {
  return db.transaction().execute(async (tx) => {
    // IF NOT EXISTS alone fails when two servers start together.
    await sql`select pg_advisory_xact_lock(hashtextextended('onrecord pgvector', 0))`.execute(tx);
    await sql`create extension if not exists vector`.execute(tx);
  });
}
