import type { DocumentToLink, Link, LinkName, Node } from "../../ingest/index.ts";
import { hashToNumber } from "../../text/hash.ts";
import { kindOfFolder } from "../language/kinds.ts";
import { nameKey } from "../language/tokens.ts";
import { linkDetails, pageDetails, type Reference } from "../records.ts";
import { keysOfTarget, nameKeysOf, pathKeysOf, type Tier, withoutKindNoun, wordsOfMeeting } from "./name-keys.ts";

/**
 * What a page has to do with a key: it bears it in some tier, lies at that path, is a meeting with that word, or may
 * make it the name of something without a page. Any other role is the type of a link that has the key at an end.
 */
export function pageRole(role: Tier | "path" | "meeting" | "coins"): string {
  return `(${role})`;
}

/** A relation begins with a letter, so the roles in brackets sort before this and all the others after. */
export const FIRST_RELATION = "a";

/** 48 bits, which both databases and JavaScript hold exactly. A collision only makes a query read a page too many. */
export function hashOfKey(key: string): number {
  return hashToNumber(key, 48);
}

/** The keys of every page that a reference on the page at `from` could mean. */
export function keysOfReference({ name, target }: Reference, from: string): string[] {
  const linked = target ? keysOfTarget(target, from) : undefined;
  const keys = [
    nameKey(name),
    nameKey(withoutKindNoun(name)?.name ?? ""),
    linked?.file ?? "",
    ...(linked?.paths ?? []),
  ];
  return keys.filter(Boolean);
}

/** All by which a query must be able to find a page and its links. */
export function linkNamesOf({ path, outline }: DocumentToLink, node: Node, links: readonly Link[]): LinkName[] {
  const page = { ...pageDetails.parse(node.details), name: node.name, path, date: outline.date };
  const rolesOf = new Map<string, Set<string>>();
  const put = (role: string, keys: Iterable<string>): void => {
    for (const key of keys) rolesOf.set(key, (rolesOf.get(key) ?? new Set<string>()).add(role));
  };
  for (const [key, tier] of nameKeysOf({ ...page, page })) put(pageRole(tier), [key]);
  put(pageRole("path"), pathKeysOf(page.path));
  if (page.kind === "meeting") put(pageRole("meeting"), wordsOfMeeting(page));
  for (const { type, ...link } of links) {
    const details = linkDetails.parse(link.details);
    for (const reference of [...details.subject, ...details.object]) {
      put(type, keysOfReference(reference, page.path));
      const { name, target, doubtful } = reference;
      if (name && !doubtful && (details.needs === "names" || (target && kindOfFolder(target))))
        put(pageRole("coins"), nameKeysOf({ name }).keys());
    }
  }
  return [...rolesOf].flatMap(([key, roles]) => {
    const hash = hashOfKey(key);
    return [...roles].map((role) => ({ hash, role }));
  });
}
