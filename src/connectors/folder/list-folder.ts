import { constants, type Dirent, lstatSync, type Stats } from "node:fs";
import { access, readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { hasSlackLists, LIMITS, longPathReason, refuseLarger, SLACK_DAY } from "../../readers/index.ts";
import { messageOf, OnrecordError, systemCodeOf } from "../../text/errors.ts";
import { stampOf } from "../../text/file-stamp.ts";
import type { Listing } from "../listing.ts";
import { GitDates } from "./git-dates.ts";
import { IgnoreRules } from "./ignore-rules.ts";

/** File systems round their clocks, so a file written this recently could change again under the same time. */
const SETTLING_MS = 2000;

/** The real path of a folder or file that can be read. */
export async function locateFolder(path: string): Promise<string> {
  try {
    const location = await realpath(path);
    await access(location, constants.R_OK);
    return location;
  } catch (error) {
    throw unreadable(resolve(path), error);
  }
}

/** Lists a folder, or a single file. `exclude` is the brain's own folder, should it lie inside. */
export async function listFolder(location: string, exclude: string, signal: AbortSignal): Promise<Listing> {
  try {
    const isFolder = (await stat(location)).isDirectory();
    const walk = new FolderWalk(
      isFolder ? location : dirname(location),
      await realpath(exclude).catch(() => exclude),
      signal,
    );
    if (isFolder) await walk.folder("", await IgnoreRules.above(location));
    else await walk.file(basename(location));
    return walk.listing;
  } catch (error) {
    signal.throwIfAborted();
    throw unreadable(location, error);
  }
}

class FolderWalk {
  readonly listing: Listing = {
    items: [],
    skipped: [],
    unlisted: [],
    folders: [],
    close: () => this.#gitDates.close(),
  };
  readonly #root: string;
  readonly #exclude: string;
  readonly #signal: AbortSignal;
  readonly #gitDates: GitDates;

  constructor(root: string, exclude: string, signal: AbortSignal) {
    this.#root = root;
    this.#exclude = exclude;
    this.#signal = signal;
    this.#gitDates = new GitDates(root);
  }

  async folder(prefix: string, inherited: IgnoreRules): Promise<void> {
    const folder = join(this.#root, prefix);
    const entries = await readdir(folder, { withFileTypes: true });
    const rules = await inherited.within(folder);
    this.listing.folders?.push(folder);
    if (await isSlackExport(folder, entries)) {
      const reason = "an unpacked Slack export; add its ZIP instead, which keeps private channels private";
      this.listing.skipped.push({ path: prefix.slice(0, -1) || ".", reason });
      return;
    }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      this.#signal.throwIfAborted();
      const absolute = join(folder, entry.name);
      if (absolute === this.#exclude || rules.ignores(absolute, entry.isDirectory())) continue;
      const path = prefix + entry.name;
      try {
        if (entry.isDirectory()) await this.folder(`${path}/`, rules);
        else await this.file(path);
      } catch (error) {
        this.#signal.throwIfAborted();
        this.listing.unlisted.push(path);
        this.listing.skipped.push({ path, reason: `cannot be read: ${causeOf(error)}` });
      }
    }
  }

  async file(path: string): Promise<void> {
    const absolute = join(this.#root, path);
    const stats = lstatSync(absolute);
    const tooLong = longPathReason(path);
    if (tooLong) this.listing.skipped.push({ path, reason: tooLong });
    else if (stats.isFile()) {
      this.listing.items.push({
        path,
        stamp: stampOf(stats),
        isUnsettled: Date.now() - stats.ctimeMs < SETTLING_MS,
        file: absolute,
        read: () => readWithinLimit(absolute, stats),
        gitDate: () => this.#gitDates.of(path),
      });
    } else {
      const reason = stats.isSymbolicLink() ? await this.#describeLink(absolute) : "not a regular file";
      this.listing.skipped.push({ path, reason });
    }
  }

  async #describeLink(link: string): Promise<string> {
    const target = await realpath(link).catch(() => undefined);
    if (target === undefined) return "a broken link";
    return `${target}${sep}`.startsWith(join(this.#root, sep))
      ? "a link within the folder; its target is read under its own path"
      : "a link that leads out of the folder; add its target as a source of its own";
  }
}

async function isSlackExport(folder: string, entries: Dirent[]): Promise<boolean> {
  if (!hasSlackLists((name) => entries.some((entry) => entry.name === name))) return false;
  for (const { name } of entries.filter((entry) => entry.isDirectory())) {
    const files = await readdir(join(folder, name)).catch(() => []);
    if (files.some((file) => SLACK_DAY.test(`${name}/${file}`))) return true;
  }
  return false;
}

async function readWithinLimit(file: string, { size }: Stats): Promise<Uint8Array> {
  refuseLarger(size, LIMITS.textBytes);
  try {
    // The file may have been swapped for a link since it was listed.
    return await readFile(file, { flag: constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) });
  } catch (error) {
    throw new OnrecordError("invalid_input", `cannot be read: ${causeOf(error)}`);
  }
}

function unreadable(path: string, error: unknown): OnrecordError {
  return new OnrecordError(
    systemCodeOf(error) === "ENOENT" ? "not_found" : "conflict",
    `Cannot read ${path}: ${causeOf(error)}. Nothing was changed. Check the path and its permissions, then try again.`,
    { cause: error },
  );
}

function causeOf(error: unknown): string {
  const code = systemCodeOf(error);
  if (code === "ENOENT" || code === "ENOTDIR") return "it does not exist";
  return code === "EACCES" || code === "EPERM" ? "permission denied" : messageOf(error);
}
