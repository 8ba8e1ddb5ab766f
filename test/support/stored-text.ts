import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { queryAt } from "./postgres-server.ts";

/** Everything that a brain holds, in lower case: the bytes of its folder, and every row it has in PostgreSQL. */
export async function storedText(env) {
  const files = readdirSync(env.ONRECORD_HOME, { recursive: true }).map((name) => join(env.ONRECORD_HOME, name));
  const parts = files.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file, "latin1"));
  if (env.ONRECORD_DATABASE_URL) {
    const dump = `select query_to_xml(format('select * from %I', tablename), true, false, '')::text as rows
      from pg_tables where schemaname = current_schema()`;
    parts.push(JSON.stringify(await queryAt(env.ONRECORD_DATABASE_URL, dump)));
  }
  return parts.join("\n").toLowerCase();
}
