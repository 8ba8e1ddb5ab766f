import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findPostgresBin, startPostgres } from "../../test/support/postgres-server.ts";

/** The built command, which `npm run build` makes. */
export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

export type DatabaseKind = "sqlite" | "postgres";

export function databaseKind(name: string): DatabaseKind {
  if (name !== "sqlite" && name !== "postgres") throw new Error(`The database is sqlite or postgres, not "${name}".`);
  return name;
}

export interface Scratch {
  /** For a corpus or anything else. The brain's folder is inside it. */
  folder: string;
  /** This process's variables, changed to select a new, empty brain. */
  env: NodeJS.ProcessEnv;
}

/** Runs a benchmark on a brain of its own, on a throwaway server if it is PostgreSQL, and then removes it. */
export async function withScratch<T>(database: DatabaseKind, work: (scratch: Scratch) => Promise<T>): Promise<T> {
  const server = database === "postgres" ? await startDurablePostgres() : undefined;
  const folder = mkdtempSync(join(tmpdir(), "onrecord-bench-"));
  const env = { ...process.env, ONRECORD_HOME: join(folder, "brain"), ONRECORD_DATABASE_URL: server?.url ?? "" };
  try {
    return await work({ folder, env });
  } finally {
    await server?.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Nests a function like `withScratch` once for each item, so that all are open during `work`. */
export function withEach<Item, Opened, T>(
  [first, ...others]: readonly Item[],
  withOne: (item: Item, work: (opened: Opened) => Promise<T>) => Promise<T>,
  work: (all: Opened[]) => Promise<T>,
): Promise<T> {
  if (first === undefined) return work([]);
  return withOne(first, (opened) => withEach(others, withOne, (rest) => work([opened, ...rest])));
}

function startDurablePostgres(): ReturnType<typeof startPostgres> {
  const bin = findPostgresBin();
  if (!bin) throw new Error("PostgreSQL was not found. docs/postgresql.md says how to install it for the tests.");
  return startPostgres(bin, { fsync: "on", full_page_writes: "on", shared_buffers: "512MB", max_wal_size: "4GB" });
}
