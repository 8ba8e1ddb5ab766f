import { posix } from "node:path";
import { type Kind, kindOfNoun } from "../language/kinds.ts";
import { nameKey } from "../language/tokens.ts";
import { MONTHS, PERSONAL_NAME } from "../language/words.ts";
import type { Page } from "./graph.ts";

const QUALIFIER = /\s+[-–—|]\s.*|\s*\(.*|[,:]\s.*/;

/** Full names, then aliases, then short forms such as a given name, then family names and nicknames. */
export const TIERS = ["full", "alias", "short", "faint"] as const;
export type Tier = (typeof TIERS)[number];

interface Named {
  name: string;
  kind?: Kind;
  page?: Pick<Page, "path" | "aliases" | "nicknames">;
}

/** The keys of all that an entity goes by, each in the best tier that it has. */
export function nameKeysOf({ name, kind, page }: Named): Map<string, Tier> {
  const keys = new Map<string, Tier>();
  const put = (tier: Tier, ...forms: string[]): void => {
    for (const form of forms) if (form && !keys.has(form)) keys.set(form, tier);
  };
  put("full", nameKey(name));
  const plain = nameKey(name.replace(/\s["“(][^"”)]*["”)](?=\s)/, "").replace(QUALIFIER, ""));
  const words = plain.split(" ");
  const bare = words.filter((word, at) => !(kindOfNoun(word) && (at === 0 || at === words.length - 1))).join(" ");
  if (!page) {
    // A path or a team's handle also goes by its last part.
    put(
      "short",
      bare,
      name.includes("/") ? nameKey(name.split("/").findLast((part) => /^[^*]+$/.test(part)) ?? "") : "",
    );
    return keys;
  }
  put("alias", plain, ...page.aliases.map(nameKey));
  put("short", fileKeyOf(page.path), nameKey(/["“(]([^"”)]+)["”)]/.exec(name)?.[1] ?? ""), bare);
  if (kind === "person" || (!kind && PERSONAL_NAME.test(name) && words.length === 2))
    put("short", ...shortFormsOf(words).filter((form) => form !== words.at(-1)));
  else if (kind === "company") put("short", words[0] ?? "");
  if (kind === "person") put("faint", words.at(-1) ?? "", ...(page.nicknames ?? []).map(nameKey));
  return keys;
}

/** "Ana", "Ruiz", "Ana R", "A Ruiz" and the handles "aruiz" and "anaruiz". */
export function shortFormsOf(words: readonly string[]): string[] {
  const [given, family] = [words[0], words.at(-1)];
  if (!given || !family || words.length < 2) return [];
  return [
    given,
    family,
    `${given} ${family[0]}`,
    `${given[0]} ${family}`,
    `${given[0]}${family}`,
    given + family,
    `${given} ${family}`,
  ];
}

/** "Billing" and its kind, for "Billing service". */
export function withoutKindNoun(name: string): { name: string; kind: Kind } | undefined {
  const words = name.split(" ");
  const kind = words.length > 1 ? kindOfNoun(words.at(-1)?.toLowerCase() ?? "") : undefined;
  return kind && { name: words.slice(0, -1).join(" "), kind };
}

/** The slash keeps it apart from the key of any name. */
export function pathKey(path: string): string {
  return `/${withoutExtension(path)}`;
}

/** A folder's index page is also at the folder's path. */
export function pathKeysOf(path: string): string[] {
  return [...new Set([pathKey(path), `/${stemOf(path)}`])];
}

export function fileKeyOf(path: string): string {
  return nameKey(posix.basename(stemOf(path)));
}

/** Where a link on the page at `from` may lead: beside it, from the source's root, or by file name as wikis do. */
export function keysOfTarget(target: string, from: string): { paths: string[]; file: string } {
  const path = withoutExtension(
    decoded(target)
      .replace(/[#?].*/, "")
      .replace(/\/$/, ""),
  );
  const paths = [posix.join(posix.dirname(from.toLowerCase()), path), path]
    .map((full) => `/${posix.normalize(full).replace(/^\//, "")}`)
    .filter((key) => !key.startsWith("/../"));
  return { paths, file: nameKey(posix.basename(path)) };
}

export function wordsOfMeeting({ name, path, date }: Pick<Page, "name" | "path" | "date">): Set<string> {
  const [, year, month, day] = /(\d{4})-(\d\d)-(\d\d)/.exec(`${name} ${path} ${date}`) ?? [];
  const monthName = MONTHS[Number(month) - 1];
  const dated = monthName ? `${year} ${month} ${day} ${Number(day)} ${monthName} ${monthName.slice(0, 3)}` : "";
  return new Set(nameKey(`${name} ${posix.basename(withoutExtension(path))} ${dated}`).split(" "));
}

/** The words that a meeting must have to be called so. None when the phrase is too vague to call any. */
export function wordsCallingMeeting(phrase: string): string[] {
  const words = nameKey(phrase)
    .split(" ")
    .filter((word) => !/^(?:the|in|on|of|s)$/.test(word));
  if (words.length === 1 && kindOfNoun(words[0] ?? "") !== "meeting") return [];
  return words.filter((word) => word !== "meeting").map((word) => word.replace(/^(\d+)(?:st|nd|rd|th)$/, "$1"));
}

function stemOf(path: string): string {
  return withoutExtension(path).replace(/\/(?:_?index|readme)$/, "");
}

function withoutExtension(path: string): string {
  return path.toLowerCase().replace(/\.[a-z]{2,8}$/, "");
}

function decoded(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}
