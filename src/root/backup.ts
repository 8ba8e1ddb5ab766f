import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { LOCAL_USER } from "../access/index.ts";
import { indexEverything } from "../ingest/index.ts";
import { isOwnMirror, memorySync } from "../memory/index.ts";
import { Vault } from "../privacy/index.ts";
import { type Db, loadBackUp, loadRestore, type Transfer } from "../store/index.ts";
import { messageOf } from "../text/errors.ts";
import { hashText } from "../text/hash.ts";
import type { Supervision } from "../text/progress.ts";
import { type BrainOptions, composeBrain } from "./brain.ts";
import { homeFolder } from "./home.ts";

// Neither is an action: a backup holds what no admin may see, so only someone who can open the database makes one.

export interface BackupOptions extends Pick<BrainOptions, "env">, Partial<Supervision> {
  /** Puts the encryption key in the backup, so that whoever has the file can read connectors' credentials. */
  withKey?: boolean;
}

export interface RestoreOptions extends BrainOptions, Partial<Supervision> {}

interface Contents {
  file: string;
  /** The database that was read or filled. */
  brain: string;
  /** The moment that the backup shows. */
  created_at: string;
  /** By table. */
  rows: Record<string, number>;
}

export interface BackupReport extends Contents {
  bytes: number;
  key: "none" | "included" | "left_out";
}

export interface RestoreReport extends Contents {
  /** Without its key, held captures and connectors' stored credentials cannot be read. */
  key: "none" | "present" | "missing";
}

/** Writes the brain as it is at one moment, while others go on using it. */
export async function backUp(
  path: string,
  { env = process.env, withKey = false, ...options }: BackupOptions = {},
): Promise<BackupReport> {
  const [file, home] = [resolve(path), homeFolder(env)];
  const secret = await new Vault(home, env).secret();
  const key = secret ? { fingerprint: fingerprintOf(secret), secret: withKey ? secret : undefined } : undefined;
  const { backUpStore } = await loadBackUp();
  const transfer = await backUpStore({ home, databaseUrl: env.ONRECORD_DATABASE_URL }, file, key, supervised(options));
  return {
    ...contentsOf(file, transfer),
    bytes: (await stat(file)).size,
    key: !key ? "none" : withKey ? "included" : "left_out",
  };
}

/** Fills an empty brain, on either database, from a backup of either. */
export async function restore(path: string, options: RestoreOptions = {}): Promise<RestoreReport> {
  const { env = process.env, onWarning = console.error } = options;
  const [file, home] = [resolve(path), homeFolder(env)];
  const vault = new Vault(home, env);
  const { restoreStore } = await loadRestore();
  let sharedMirror: string | undefined;
  const transfer = await restoreStore(
    { home, databaseUrl: env.ONRECORD_DATABASE_URL },
    file,
    {
      async prepare({ key }) {
        if (key?.secret) await vault.adopt(key.secret);
      },
      async finish(tx, store) {
        await indexEverything(tx, store);
        await doubtQueuedMail(tx);
        sharedMirror = await dropSharedMirror(tx, home);
      },
    },
    supervised(options),
  );
  if (sharedMirror) {
    onWarning(
      `The brain that was backed up may still keep its mirror in ${sharedMirror}, so this one does not. To take it over, run \`onrecord memory mirror\` with that folder.`,
    );
  }
  if (transfer.rows.memory_changes) await mirrorMemory({ ...options, onWarning });
  const [wanted, secret] = [transfer.header.key?.fingerprint, await vault.secret()];
  return {
    ...contentsOf(file, transfer),
    key: !wanted ? "none" : secret && fingerprintOf(secret) === wanted ? "present" : "missing",
  };
}

/** It may have gone out since the backup. Mail that is found half sent is shown to a person, and never sent again. */
async function doubtQueuedMail(tx: Db): Promise<void> {
  await tx.updateTable("email_drafts").set({ delivery: "sending" }).where("delivery", "=", "queued").execute();
}

/** A trial restore must not rewrite the live brain's mirror. Returns the folder, if the setting was dropped. */
async function dropSharedMirror(tx: Db, home: string): Promise<string | undefined> {
  const row = await tx.selectFrom("settings").select("value").where("name", "=", "mirror_folder").executeTakeFirst();
  const setting: unknown = row && JSON.parse(row.value);
  if (typeof setting !== "string" || (await isOwnMirror(home, setting))) return undefined;
  await tx.deleteFrom("settings").where("name", "=", "mirror_folder").execute();
  return setting;
}

async function mirrorMemory(options: RestoreOptions & Required<Pick<BrainOptions, "onWarning">>): Promise<void> {
  const { onWarning } = options;
  const brain = await composeBrain(options);
  try {
    // The database is the authority for memory, so a missing git fails nothing.
    await brain
      .dispatch(LOCAL_USER, memorySync.name, {}, supervised(options))
      .catch((error: unknown) => onWarning(messageOf(error)));
  } finally {
    await brain.close();
  }
}

function contentsOf(file: string, { location, header, rows }: Transfer): Contents {
  return { file, brain: location, created_at: header.created_at, rows };
}

function fingerprintOf(secret: string): string {
  return hashText(`onrecord backup ${secret}`);
}

function supervised({ signal = new AbortController().signal, progress = () => {} }: Partial<Supervision>): Supervision {
  return { signal, progress };
}
