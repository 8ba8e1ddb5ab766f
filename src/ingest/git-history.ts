import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { OnrecordError, systemCodeOf } from "../text/errors.ts";

const LARGEST_OUTPUT = 64 * 2 ** 20;

export interface Revision {
  /** When it reached the branch, in UTC. */
  at: string;
  blob: string;
}

/** Reads the history of the files in one folder of a git repository. */
export class GitHistory {
  readonly #folder: string;
  readonly #signal: AbortSignal;

  constructor(folder: string, signal: AbortSignal) {
    this.#folder = folder;
    this.#signal = signal;
  }

  /** Rejects when there is no history to read. */
  async isShallow(): Promise<boolean> {
    try {
      return (await this.#git("rev-parse", "--is-shallow-repository", "HEAD")).toString().startsWith("true");
    } catch (error) {
      this.#signal.throwIfAborted();
      throw systemCodeOf(error) === "ENOENT"
        ? new OnrecordError("unavailable", "Importing history needs git. Install it and try again.")
        : new OnrecordError(
            "invalid_input",
            `${this.#folder} is not in a git repository that has commits and that this user may read. Without one, history starts at the first sync.`,
          );
    }
  }

  /** A file's text at the end of each day on which it changed, oldest first, through renames. */
  async revisions(path: string): Promise<Revision[]> {
    const options = [
      "--follow",
      "--first-parent",
      "-m",
      "--raw",
      "--no-abbrev",
      "--no-show-signature",
      "--format=%x01%ct",
    ];
    const log = await this.#git("--literal-pathspecs", "log", ...options, "--", path);
    const revisions: Revision[] = [];
    for (const commit of log.toString().split("\u0001")) {
      const [, seconds, blob, change] = /^(\d+)\s+:\d+ 100\d+ \w+ (\w+) ([A-Z])/.exec(commit) ?? [];
      if (!seconds || !blob) continue;
      const at = new Date(Number(seconds) * 1000).toISOString();
      const next = revisions[0];
      if (!next || at.slice(0, 10) < next.at.slice(0, 10)) {
        // A rename keeps the text, which then dates from the earlier commit.
        if (next?.blob === blob) revisions.shift();
        revisions.unshift({ at, blob });
      }
      // Before it was added or copied, the text belonged to another document, perhaps with other readers.
      if (change === "A" || change === "C") break;
    }
    return revisions;
  }

  read({ blob }: Revision): Promise<Uint8Array> {
    return this.#git("cat-file", "blob", blob);
  }

  async #git(...args: string[]): Promise<Buffer> {
    const options = { encoding: "buffer", maxBuffer: LARGEST_OUTPUT, signal: this.#signal } as const;
    return (await promisify(execFile)("git", ["-C", this.#folder, ...args], options)).stdout;
  }
}
