import { scrubSecrets } from "../../privacy/index.ts";
import { OnrecordError } from "../../text/errors.ts";

/** The address as it is stored. A `#branch` may follow it. */
export function checkRemote(address: string): string {
  if (/^https?:\/\/[^/]*@|^\w+:\/\/[^/@]*:[^/@]*@/i.test(address) || scrubSecrets(address) !== address) {
    throw new OnrecordError(
      "invalid_input",
      "The URL holds a login. Leave it out, and use a git credential helper or an SSH key.",
    );
  }
  return address.replace(/\/+$/, "");
}

/** The web address of a file at a commit, in its host's own form. Unknown hosts get GitHub's. */
export function permalink(remote: string, commit: string, path: string): string | undefined {
  const match =
    /^(https?):\/\/([^/]+)\/([^#]+)/i.exec(remote) ??
    /^(?:(ssh|git):\/\/)?(?:[\w.-]+@)?([\w.-]+)(?::\d+\/|:(?!\/\/)|\/)([^#]+)/.exec(remote);
  const [, scheme, host, repository] = match ?? [];
  if (!host || !repository) return undefined;
  const base = `${scheme === "http" ? "http" : "https"}://${host}/${repository.replace(/\.git$/, "")}`;
  const file = path.split("/").map(encodeURIComponent).join("/");
  if (repository.includes("_git/")) return `${base}?path=/${file}&version=GC${commit}`;
  if (/gitlab/.test(host)) return `${base}/-/blob/${commit}/${file}`;
  if (/codeberg|gitea|forgejo/.test(host)) return `${base}/src/commit/${commit}/${file}`;
  return `${base}/${host === "bitbucket.org" ? "src" : "blob"}/${commit}/${file}`;
}
