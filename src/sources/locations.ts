import { normalize } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { type Listing, loadFileSources } from "../connectors/index.ts";

export function isGitUrl(location: string): boolean {
  return /^(?:(?:https?|ssh|git|file):\/\/|\w[\w.-]*@\w[\w.-]*:)/i.test(location);
}

export async function listLocation(location: string, home: string, signal: AbortSignal): Promise<Listing> {
  const { listFolder, listRepository } = await loadFileSources();
  return (isGitUrl(location) ? listRepository : listFolder)(location, home, signal);
}

/** A git URL without its branch and ending, and a file:// one as its path. A folder is itself. */
export function repositoryOf(location: string): string {
  if (!isGitUrl(location)) return location;
  const repository = location.replace(/(?:\/?\.git)?(?:#.*)?$/, "");
  // Read as git reads it, which is more lenient than `fileURLToPath`: with any host, and with a bare percent sign.
  const path = /^file:\/\/(?:(?![a-z]:)[^/]*)?(.*)/is.exec(repository)?.[1];
  if (path === undefined) return repository;
  return normalize(percentDecode(process.platform === "win32" ? path.replace(/^\/(?=[a-z]:)/i, "") : path));
}
