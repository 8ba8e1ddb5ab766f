import { posix } from "node:path";
import { kindOfNoun } from "../language/kinds.ts";
import { nameKey } from "../language/tokens.ts";
import { MONTHS, PERSONAL_NAME } from "../language/words.ts";
import type { Entity, Page } from "./graph.ts";

const QUALIFIER = /\s+[-–—|]\s.*|\s*\(.*|[,:]\s.*/;

/** Entities by their names: first the full ones, then aliases, then short forms such as a given name, then family names and nicknames. */
export class NameIndex {
  readonly #tiers = [
    new Map<string, Entity[]>(),
    new Map<string, Entity[]>(),
    new Map<string, Entity[]>(),
    new Map<string, Entity[]>(),
  ] as const;
  readonly #meetings: { entity: Entity; words: ReadonlySet<string> }[] = [];
  readonly #byPath = new Map<string, Entity>();
  readonly #byStem = new Map<string, Entity[]>();

  add(entity: Entity): void {
    const [full, aliases, short, faint] = this.#tiers;
    const { name, page, kind } = entity;
    put(full, [nameKey(name)], entity);
    const plain = nameKey(name.replace(/\s["“(][^"”)]*["”)](?=\s)/, "").replace(QUALIFIER, ""));
    const words = plain.split(" ");
    const bare = words.filter((word, at) => !(kindOfNoun(word) && (at === 0 || at === words.length - 1))).join(" ");
    const inBrackets = /["“(]([^"”)]+)["”)]/.exec(name)?.[1];
    if (!page) {
      // A path or a team's handle also goes by its last part.
      put(
        short,
        [bare, name.includes("/") ? nameKey(name.split("/").findLast((part) => /^[^*]+$/.test(part)) ?? "") : ""],
        entity,
      );
      return;
    }
    const stem = withoutExtension(page.path).replace(/\/(?:_?index|readme)$/, "");
    this.#byPath.set(`${page.source}:${withoutExtension(page.path)}`, entity);
    this.#byPath.set(`${page.source}:${stem}`, entity);
    put(this.#byStem, [nameKey(posix.basename(stem))], entity);
    put(aliases, [plain, ...page.aliases.map(nameKey)], entity);
    const shortForms = [nameKey(posix.basename(stem)), nameKey(inBrackets ?? "")];
    if (kind === "person" || (!kind && PERSONAL_NAME.test(name) && words.length === 2))
      shortForms.push(...shortFormsOf(words).filter((form) => form !== words.at(-1)), bare);
    else shortForms.push(bare, kind === "company" ? (words[0] ?? "") : "");
    put(short, shortForms, entity);
    if (kind === "person") put(faint, [words.at(-1) ?? "", ...(page.nicknames ?? []).map(nameKey)], entity);
    if (kind === "meeting") this.#meetings.push({ entity, words: wordsOfMeeting(page) });
  }

  /** Those that bear the name in the best tier in which any `fits`. */
  named(name: string, fits: (entity: Entity) => boolean = () => true): { entities: Entity[]; isShort: boolean } {
    const key = nameKey(name);
    for (const [tier, names] of this.#tiers.entries()) {
      const entities = names.get(key)?.filter(fits) ?? [];
      if (entities.length > 0) return { entities, isShort: tier >= 2 };
    }
    return { entities: [], isShort: false };
  }

  /** Meetings are seldom asked about by their titles: "the board meeting in June" names all that have those words. */
  meetingsCalled(phrase: string): Entity[] {
    const words = nameKey(phrase)
      .split(" ")
      .filter((word) => !/^(?:the|in|on|of|s)$/.test(word));
    const telling = words
      .filter((word) => word !== "meeting")
      .map((word) => word.replace(/^(\d+)(?:st|nd|rd|th)$/, "$1"));
    if (telling.length === 0 || (words.length === 1 && kindOfNoun(words[0] ?? "") !== "meeting")) return [];
    return this.#meetings.flatMap(({ entity, words: own }) => (telling.every((word) => own.has(word)) ? entity : []));
  }

  at(source: string, path: string): Entity | undefined {
    return this.#byPath.get(`${source}:${withoutExtension(path)}`);
  }

  /** The page that a link on `from` leads to: beside it, from the source's root, or by file name as wikis do. */
  linked(target: string, from: Page): Entity | undefined {
    const path = withoutExtension(
      decoded(target)
        .replace(/[#?].*/, "")
        .replace(/\/$/, ""),
    );
    const at = (full: string): Entity | undefined =>
      this.#byPath.get(`${from.source}:${posix.normalize(full).replace(/^\//, "")}`);
    const byStem = this.#byStem.get(nameKey(posix.basename(path)));
    return (
      at(posix.join(posix.dirname(from.path.toLowerCase()), path)) ??
      at(path) ??
      (byStem?.length === 1 ? byStem[0] : undefined)
    );
  }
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

function wordsOfMeeting({ name, path, date }: Page): Set<string> {
  const [, year, month, day] = /(\d{4})-(\d\d)-(\d\d)/.exec(`${name} ${path} ${date}`) ?? [];
  const monthName = MONTHS[Number(month) - 1];
  const dated = monthName ? `${year} ${month} ${day} ${Number(day)} ${monthName} ${monthName.slice(0, 3)}` : "";
  return new Set(nameKey(`${name} ${posix.basename(withoutExtension(path))} ${dated}`).split(" "));
}

function put(index: Map<string, Entity[]>, keys: readonly string[], entity: Entity): void {
  for (const key of new Set(keys)) {
    const bearers = index.get(key);
    if (bearers) bearers.push(entity);
    else if (key) index.set(key, [entity]);
  }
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
