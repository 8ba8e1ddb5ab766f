import { randomUUID } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { LOCAL_USER } from "../../src/access/index.ts";
import { type Brain, composeBrain } from "../../src/root/index.ts";
import { openStore, type Store } from "../../src/store/index.ts";
import { queryAt } from "../../test/support/postgres-server.ts";

export interface Place {
  home: string;
  databaseUrl?: string;
  env: NodeJS.ProcessEnv;
  remove(): Promise<void>;
}

export interface Opened {
  brain: Brain;
  store: Store;
  home: string;
  call(action: string, input?: object): Promise<Record<string, unknown>>;
}

/** A folder, and a database where there is a server: empty, or a copy of another place. */
export async function newPlace(folder: string, server: string | undefined, original?: Place): Promise<Place> {
  const name = `brain_${randomUUID().replaceAll("-", "")}`;
  const home = join(folder, name);
  if (original) cpSync(original.home, home, { recursive: true });
  else mkdirSync(home);
  const template = original?.databaseUrl ? new URL(original.databaseUrl).pathname.slice(1) : "template0";
  if (server) await queryAt(server, `create database ${name} template ${template}`);
  const databaseUrl = server && Object.assign(new URL(server), { pathname: name }).href;
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([variable]) => !variable.startsWith("ONRECORD_"))),
    ONRECORD_HOME: home,
    ONRECORD_DATABASE_URL: databaseUrl,
    ONRECORD_EMBEDDER: "hash",
    ONRECORD_RERANKER: "none",
    SLACK_BOT_TOKEN: "token-for-the-benchmark",
  };
  async function remove(): Promise<void> {
    if (server) await queryAt(server, `drop database ${name} with (force)`);
    rmSync(home, { recursive: true });
  }
  return { home, databaseUrl, env, remove };
}

export async function withOpened<T>(place: Place, work: (opened: Opened) => Promise<T>): Promise<T> {
  const brain = await composeBrain({ env: place.env });
  const store = await openStore(place);
  try {
    const call: Opened["call"] = (action, input = {}) => brain.dispatch(LOCAL_USER, action, input);
    return await work({ brain, store, home: place.home, call });
  } finally {
    await brain.close();
    await store.close();
  }
}

/** Stands in for the half minute in which a dead process's leases and locks run out. */
export async function letLeasesLapse({ store, home }: Opened): Promise<void> {
  const longAgo = new Date(0);
  await store.write(async (tx) => {
    await tx.updateTable("jobs").set({ due_at: longAgo.toISOString() }).where("state", "=", "running").execute();
    await tx
      .updateTable("connections")
      .set({ lease_until: longAgo.toISOString() })
      .where("lease", "is not", null)
      .execute();
  });
  const locks = readdirSync(home, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && entry.name.endsWith(".lock"),
  );
  for (const { parentPath, name } of locks) utimesSync(join(parentPath, name), longAgo, longAgo);
}
