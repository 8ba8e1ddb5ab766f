import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { removeGitLocks } from "../../disk/index.ts";
import { messageOf, OnrecordError, systemCodeOf } from "../../text/errors.ts";
import { MINUTE_MS } from "../../text/time.ts";
import { removeDrafts } from "./files.ts";

const COMMITTER = "Onrecord";
const CHANGE_TRAILER = "Onrecord-Change";
/** A user's own settings must not make a commit wait for a passphrase, run a hook or rewrite line ends. */
const OPTIONS = ["commit.gpgsign=false", "core.hooksPath=/dev/null", "core.autocrlf=false", "gc.auto=0"];

export interface Commit {
  paths: readonly string[];
  message: string;
  author?: string;
  date?: string;
  /** The id of the version that it records. */
  change?: string;
}

/** The git repository that mirrors memory. */
export class Repository {
  readonly #folder: string;
  readonly #env: NodeJS.ProcessEnv;
  #lostGit = false;

  constructor(folder: string, env: NodeJS.ProcessEnv) {
    this.#folder = folder;
    // Inside a git hook these would point at another repository.
    this.#env = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith("GIT_")));
  }

  /**
   * Runs `work` with the repository ready. Only one run may be under way. Lock files are cleared only
   * after a run that never ended, since a person's git has them too.
   */
  async use<T>(work: () => Promise<T>): Promise<T> {
    const gitFolder = join(this.#folder, ".git");
    const underWay = join(gitFolder, "onrecord-running");
    const wasKilled = existsSync(underWay);
    await mkdir(gitFolder, { recursive: true });
    await writeFile(underWay, "");
    if (wasKilled) {
      await removeGitLocks(gitFolder);
      await removeDrafts(this.#folder);
    }
    try {
      if (wasKilled || !existsSync(join(gitFolder, "HEAD")))
        await this.#git(["init", "--quiet", "--initial-branch=main"]);
      return await work();
    } finally {
      if (!this.#lostGit) await rm(underWay, { force: true });
    }
  }

  /** The history itself says what it holds, so no second record can fall out of step with it. */
  async committedChanges(): Promise<Set<string>> {
    const format = `--format=%(trailers:key=${CHANGE_TRAILER},valueonly)`;
    return new Set((await this.#git(["log", "--ignore-missing", format, "HEAD", "--"])).split(/\s+/).filter(Boolean));
  }

  async trackedPaths(): Promise<string[]> {
    return (await this.#git(["ls-files", "-z"])).split("\0").filter(Boolean);
  }

  /** The files of the latest commit that Onrecord made. */
  async pathsLastWritten(): Promise<string[]> {
    const commit = (await this.#git(["log", "-1", "--format=%H", `--committer=^${COMMITTER} <`])).trim();
    return commit ? (await this.#git(["ls-tree", "-r", "-z", "--name-only", commit])).split("\0") : [];
  }

  async unstage(): Promise<void> {
    await this.#git(["reset", "--quiet"]);
  }

  /** Stages these files as they are on disk, and commits them. Returns whether there was anything to commit. */
  async commit({ paths, message, author = COMMITTER, date, change }: Commit): Promise<boolean> {
    await this.#git(["update-index", "--add", "--remove", "-z", "--stdin"], paths.map((path) => `${path}\0`).join(""));
    if (!change && (await this.#git(["diff", "--cached", "--name-only"])) === "") return false;
    const name = author.replace(/[<>]/g, "");
    const identity = {
      GIT_AUTHOR_NAME: /[\p{L}\p{N}]/u.test(name) ? name : COMMITTER,
      GIT_AUTHOR_EMAIL: name.includes("@") ? name : "",
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_NAME: COMMITTER,
      GIT_COMMITTER_EMAIL: "",
    };
    const text = change ? `${message}\n${CHANGE_TRAILER}: ${change}\n` : message;
    await this.#git(["commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "--file=-"], text, identity);
    return true;
  }

  async #git(args: string[], input = "", env: NodeJS.ProcessEnv = {}): Promise<string> {
    const running = promisify(execFile)("git", [...OPTIONS.flatMap((option) => ["-c", option]), ...args], {
      cwd: this.#folder,
      env: { ...this.#env, ...env },
      timeout: MINUTE_MS,
      maxBuffer: 256 * 2 ** 20,
    });
    // A git that exits without reading closes the pipe; its exit status tells why.
    running.child.stdin?.on("error", () => {}).end(input);
    try {
      return (await running).stdout;
    } catch (error) {
      this.#lostGit ||= running.child.signalCode !== null;
      const cause =
        systemCodeOf(error) === "ENOENT"
          ? "git is not installed"
          : (/(?:fatal|error): (.*?)\.?$/m.exec(messageOf(error))?.[1] ?? "git failed");
      throw new OnrecordError(
        "unavailable",
        `Memory is saved, but not yet in git: ${cause}. Mend that and run \`onrecord memory sync\`.`,
        { cause: error },
      );
    }
  }
}
