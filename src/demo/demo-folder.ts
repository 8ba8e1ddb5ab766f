import { existsSync, realpathSync } from "node:fs";
import { cp, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";
import { homeFolder } from "../root/index.ts";
import { OnrecordError, systemCodeOf } from "../text/errors.ts";

const MARKER = ".onrecord-demo";
/** What may reach the demo's brain: the choice of local models, and how to log. No database, mailbox or webhook. */
const INHERITED = /^ONRECORD_(EMBEDDER\w*|RERANKER|EXTRACTOR|MODEL_\w+|VECTOR_CACHE|ALLOW_HTTP|DEBUG|LOG_LEVEL)$/;
const COMPANY = fileURLToPath(
  new URL(import.meta.url.endsWith(".ts") ? "../../demo/tarnwick" : "../demo/tarnwick", import.meta.url),
);

/** Where the demo lives. It deletes only what it made, and only in a folder that it has marked as its own. */
export class DemoFolder {
  readonly path: string;
  readonly home: string;
  /** A copy of the company's files, free to edit. */
  readonly company: string;
  readonly #inherited: NodeJS.ProcessEnv;

  constructor(path: string | undefined, env: NodeJS.ProcessEnv) {
    this.path = resolve(path ?? envPaths("onrecord-demo", { suffix: "" }).cache);
    this.home = join(this.path, "brain");
    this.company = join(this.path, "tarnwick");
    this.#inherited = env;
  }

  /** The environment in which any command opens the demo's brain, and no other. */
  get env(): NodeJS.ProcessEnv {
    const kept = Object.entries(this.#inherited).filter(
      ([name]) => !name.startsWith("ONRECORD_") || INHERITED.test(name),
    );
    return { ...Object.fromEntries(kept), ONRECORD_HOME: this.home, ONRECORD_BRAIN: "local" };
  }

  get isBuilt(): boolean {
    return existsSync(join(this.path, MARKER)) && existsSync(this.home);
  }

  /** Empties the folder of the last demo and keeps other runs out, until the function that it returns is called. */
  async takeOver(): Promise<() => Promise<void>> {
    const [own, users] = [this.path, homeFolder(this.#inherited)].map((folder) => realPathOf(folder) + sep);
    if (own && users && (own.startsWith(users) || users.startsWith(own))) {
      throw new OnrecordError(
        "conflict",
        `The demo would share ${this.path} with your own brain. Choose another folder with --dir, or unset ONRECORD_HOME.`,
      );
    }
    const marker = join(this.path, MARKER);
    const present = await mkdir(this.path, { recursive: true })
      .then(() => readdir(this.path))
      .catch((error: unknown) => {
        throw new OnrecordError(
          "invalid_input",
          `Cannot use ${this.path} (${systemCodeOf(error)}). Choose another folder with --dir.`,
        );
      });
    if (present.length > 0 && !present.includes(MARKER))
      throw new OnrecordError(
        "conflict",
        `${this.path} holds files that the demo did not make. Choose an empty folder with --dir.`,
      );
    await writeFile(marker, "`onrecord demo` replaces brain/ and tarnwick/ here each time that it runs.\n");

    const { lock } = await import("proper-lockfile");
    // A busy machine may be late to renew the lock, which is no reason to stop.
    const release = await lock(marker, { onCompromised: () => {} }).catch(() => {
      throw new OnrecordError(
        "conflict",
        `Another demo is being built in ${this.path}. Wait for it, or choose another folder with --dir.`,
      );
    });
    for (const made of [this.home, this.company]) await rm(made, { recursive: true, force: true });
    await cp(COMPANY, this.company, { recursive: true });
    return () => release().catch(() => {});
  }
}

/** Through links and in the case that the disk has, for a folder that need not exist yet. */
function realPathOf(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : join(realPathOf(dirname(path)), basename(path));
}
