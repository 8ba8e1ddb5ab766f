/** Formats without lines of their own. Their text is extracted in another process. */
export type PackedFormat = "pdf" | "docx" | "pptx" | "xlsx" | "email" | "mbox" | "zip";

const PACKED: [PackedFormat, RegExp][] = [
  ["pdf", /^pdf$/],
  ["docx", /^do[ct][xm]$/],
  ["pptx", /^(?:ppt|pps|pot)[xm]$/],
  ["xlsx", /^xl[st][xm]$/],
  ["email", /^eml$/],
  ["mbox", /^(?:mbox|mbx)$/],
  ["zip", /^zip$/],
];

const NOT_KNOWLEDGE: [RegExp, string][] = [
  [/\.lockb?$|[-.]lock\.(?:json|ya?ml|hcl)$|^(?:npm-shrinkwrap\.json|go\.sum)$/, "a lock file"],
  [/[.-]min\.(?:[cm]?js|css|json)$|\.(?:[cm]?js|css|ts)\.map$/, "minified code"],
];

const UNSUPPORTED: [RegExp, string][] = [
  [/^(?:doc|rtf|odt|pages)$/, "save it as .docx"],
  [/^(?:xls|xlsb|ods|numbers)$/, "save it as .xlsx"],
  [/^(?:ppt|odp)$/, "save it as .pptx"],
  [/^(?:msg|pst|ost|olm)$/, "export the mail as .eml or .mbox"],
  [/^(?:tar|t?gz|bz2|xz|7z|rar)$/, "unpack it, or pack it as .zip"],
  [/^g(?:doc|sheet|slides)$/, "it is only a link, so download the document itself"],
];

/** Both in lower case. */
export function nameAndExtension(path: string): { name: string; extension: string } {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1).toLowerCase();
  return { name, extension: name.includes(".") ? name.slice(name.lastIndexOf(".") + 1) : "" };
}

export function packedFormatOf(path: string): PackedFormat | undefined {
  const { name, extension } = nameAndExtension(path);
  // Apple Mail exports a folder that holds a file of this name.
  return name === "mbox" ? "mbox" : PACKED.find(([, pattern]) => pattern.test(extension))?.[0];
}

/** Why a file is passed over although its format could be read. */
export function generatedKindOf(path: string): string | undefined {
  const { name } = nameAndExtension(path);
  return NOT_KNOWLEDGE.find(([pattern]) => pattern.test(name))?.[1];
}

export function unsupportedReason(path: string): string {
  const { extension } = nameAndExtension(path);
  const advice = UNSUPPORTED.find(([pattern]) => pattern.test(extension))?.[1];
  return advice ? `unsupported file type; ${advice}` : "unsupported file type";
}

/** One day of a channel, as a path within a Slack export. */
export const SLACK_DAY = /^[^/]+\/\d{4}-\d\d-\d\d\.json$/;

/** Whether a folder has the lists at the top of a Slack export. It is one only if it has days too. */
export function hasSlackLists(has: (name: string) => boolean): boolean {
  return (
    (has("users.json") || has("org_users.json")) &&
    ["channels", "groups", "dms", "mpims"].some((list) => has(`${list}.json`))
  );
}
