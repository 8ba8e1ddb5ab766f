import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import type { Principal, View } from "../access/index.ts";
import type { MemoryStore } from "../ingest/index.ts";
import type { Settings } from "../settings/index.ts";
import { messageOf, OnrecordError } from "../text/errors.ts";
import type { Supervision } from "../text/progress.ts";
import { WorkTurns } from "../text/work-turns.ts";
import { currentVersions } from "./entries.ts";
import type { GitReport } from "./git/mirror-to-git.ts";
import type { Memory } from "./memory.ts";

/** No real principal has a space in its name, so this one holds no grant and sees what everyone sees. */
const HAND_EDIT: Principal = { name: "hand edit", kind: "agent", owner: null, roles: ["reader"], groups: [] };

const LAST_MIRROR = "last-mirror";

/** Whether a value of `mirror_folder` lies in the brain's folder, or is where the brain there last kept its mirror. */
export async function isOwnMirror(home: string, setting: string): Promise<boolean> {
  const folder = resolve(home, setting);
  if (`${folder}${sep}`.startsWith(`${home}${sep}`)) return true;
  return folder === (await readFile(join(home, LAST_MIRROR), "utf8").catch(() => undefined));
}

interface MirrorParts {
  env: NodeJS.ProcessEnv;
  home: string;
  settings: Settings;
  memory: Memory;
  store: MemoryStore;
  viewFor(principal: Principal): View;
  onWarning(message: string): void;
}

export interface MirrorReport extends GitReport {
  repository: string;
  canonical?: { folder: string; files: number; blocked: string[] };
}

/** This machine's copies of company-wide memory. Each server keeps its own up with the one database. */
export class Mirrors {
  readonly #parts: MirrorParts;
  readonly #repository: string;
  readonly #turns = new WorkTurns();

  constructor(parts: MirrorParts) {
    this.#parts = parts;
    this.#repository = join(parts.home, "memory");
  }

  /** Never rejects: the database is the authority, and the next run makes up for this one. */
  async keepUp(supervision: Supervision): Promise<void> {
    const { viewFor, onWarning } = this.#parts;
    try {
      const anyEntry = currentVersions(viewFor(HAND_EDIT)).limit(1);
      if (!existsSync(this.#repository) && !(await anyEntry.executeTakeFirst())) return;
      for (const { path, reason, kept_as } of (await this.sync(supervision)).refused)
        onWarning(`The hand edit of ${path} was not proposed. ${reason} It is kept as ${kept_as}.`);
    } catch (error) {
      if (!supervision.signal.aborted) onWarning(messageOf(error));
    }
  }

  sync(supervision: Supervision): Promise<MirrorReport> {
    return this.#turns.take(this.#repository, () => this.#syncLocked(supervision));
  }

  async #syncLocked({ signal, progress }: Supervision): Promise<MirrorReport> {
    const { env, home, settings, memory, store, viewFor, onWarning } = this.#parts;
    const repository = this.#repository;
    const [{ default: lockfile }, { mirrorToGit }, { HandEdits }, { leaveFormerMirror, mirrorCanonical }] =
      await Promise.all([
        import("proper-lockfile"),
        import("./git/mirror-to-git.ts"),
        import("./git/hand-edits.ts"),
        import("./mirror-canonical.ts"),
      ]);
    await mkdir(repository, { recursive: true, mode: 0o700 });
    // A lock that a crashed process left goes stale after ten seconds, well within these retries.
    const release = await lockfile
      .lock(repository, {
        retries: { retries: 300, minTimeout: 20, maxTimeout: 100 },
        onCompromised: (error) => onWarning(`Lost the lock on ${repository}: ${error.message}`),
      })
      .catch((cause: unknown) => {
        throw new OnrecordError("unavailable", `Cannot lock ${repository}. The next sync will catch up.`, { cause });
      });
    try {
      const view = viewFor(HAND_EDIT);
      const { mirror_folder } = await settings.read();
      const folder = mirror_folder && resolve(home, mirror_folder);
      const copying = leaveFormerMirror(join(home, LAST_MIRROR), folder).then(() =>
        folder ? mirrorCanonical(folder, view) : undefined,
      );
      const handEdits = new HandEdits(memory, store, { caller: HAND_EDIT, view, signal, progress });
      const committing = mirrorToGit(repository, env, view, handEdits);
      // Neither may stop the other, or outlive the lock.
      await Promise.allSettled([copying, committing]);
      const copied = await copying;
      return { ...(await committing), repository, canonical: copied && { ...copied, folder } };
    } finally {
      await release();
    }
  }
}
