import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { removeGitLocks, withFolderLock } from "../../disk/index.ts";
import { messageOf, OnrecordError, systemCodeOf } from "../../text/errors.ts";
import { hashText } from "../../text/hash.ts";
import { MINUTE_MS } from "../../text/time.ts";
import { listFolder } from "../folder/list-folder.ts";
import type { Listing } from "../listing.ts";
import { permalink } from "./remote.ts";

const GIT_TIMEOUT_MS = 15 * MINUTE_MS;
/** The checkout lies deep in the brain's folder, where Windows would soon reach its limit of 260 characters. */
const GIT_OPTIONS = ["-c", "core.longpaths=true"];
const GIT_ENV = {
  GIT_TERMINAL_PROMPT: "0",
  GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file",
  GIT_LFS_SKIP_SMUDGE: "1",
  // In a git hook these name the user's own repository, which must never be reset or cleaned.
  GIT_DIR: ".git",
  GIT_WORK_TREE: ".",
  GIT_INDEX_FILE: undefined,
};

export function checkoutsFolder(home: string): string {
  return join(home, "repositories");
}

/** Brings the brain's own checkout up to date, force pushes included, and lists it. */
export async function listRepository(remote: string, home: string, signal: AbortSignal): Promise<Listing> {
  const folder = checkoutOf(remote, home);
  const [url = "", branch] = remote.split("#");
  const git = async (...args: string[]): Promise<string> => {
    const options = { cwd: folder, signal, timeout: GIT_TIMEOUT_MS, env: { ...process.env, ...GIT_ENV } };
    return (await promisify(execFile)("git", [...GIT_OPTIONS, ...args], options)).stdout.trim();
  };
  const isNew = !existsSync(folder);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  try {
    await withFolderLock(folder, signal, async () => {
      await mkdir(join(folder, ".git"), { recursive: true });
      await removeGitLocks(join(folder, ".git"));
      await git("init", "--quiet");
      await git("fetch", "--quiet", "--no-tags", "--", url, `+${branch || "HEAD"}:refs/onrecord/head`);
      await git("reset", "--quiet", "--hard", "refs/onrecord/head");
      // A checkout that was killed can leave files that no later commit knows.
      await git("clean", "--quiet", "--force", "-dx");
    });
  } catch (error) {
    if (isNew) await removeCheckout(remote, home);
    signal.throwIfAborted();
    const cause = systemCodeOf(error) === "ENOENT" ? "git is not installed" : /fatal: (.*)/.exec(messageOf(error))?.[1];
    const advice = "Nothing was changed. Check that `git clone` of it works on this machine, then try again.";
    throw new OnrecordError("unavailable", `Cannot fetch ${remote}: ${cause ?? "git failed"}. ${advice}`, {
      cause: error,
    });
  }
  const commit = await git("rev-parse", "HEAD");
  const listing = await listFolder(folder, home, signal);
  return { ...listing, items: listing.items.map((item) => ({ ...item, url: permalink(remote, commit, item.path) })) };
}

export function removeCheckout(remote: string, home: string): Promise<void> {
  return rm(checkoutOf(remote, home), { recursive: true, force: true });
}

function checkoutOf(remote: string, home: string): string {
  return join(checkoutsFolder(home), hashText(remote));
}
