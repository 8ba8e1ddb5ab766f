import { randomUUID } from "node:crypto";
import { inject, onTestFinished } from "vitest";
import { queryAt } from "./postgres-server.ts";

/** The kind of database under test. */
export const DATABASE: "sqlite" | "postgres" = inject("database");

/** The variables that select a new, empty database of the kind under test. It is dropped when the test ends. */
export async function databaseEnv(): Promise<{ ONRECORD_DATABASE_URL?: string }> {
  if (DATABASE === "sqlite") return {};
  const server = inject("postgresUrl");
  const schema = `test_${randomUUID().replaceAll("-", "")}`;
  await queryAt(server, `create schema ${schema}`);
  onTestFinished(async () => void (await queryAt(server, `drop schema ${schema} cascade`)));
  const url = new URL(server);
  url.searchParams.set("options", `--search_path=${schema},public`);
  url.searchParams.set("application_name", schema);
  return { ONRECORD_DATABASE_URL: url.href };
}
