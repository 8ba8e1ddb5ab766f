import { posix } from "node:path";
import { fold } from "../../text/fold.ts";
import { groupBy } from "../../text/lists.ts";
import type { Reference } from "../facts.ts";
import { identityOfName, stemOf } from "../record/identity.ts";
import type { DecisionRecord } from "./model.ts";

const GENERIC_SERIES = /^(?:m?adr|dr|rf[cd]|decision|record|proposal)$/;
/** Folders that have more of their numbers in common than this are separate logs. */
const MOST_SHARED_NUMBERS = 0.2;

export const wordsKey = (text: string): string =>
  fold(text)
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

export const withoutNumber = (title: string): string =>
  title.replace(/^\[?(?:[A-Z]{2,8}[-_ ]?#?\d+\]?[.:)\s–—-]+|\d+[.:)]\s+|\d+\s+[–—-]\s+|0\d+\s+)/, "");

const withoutExtension = (path: string): string =>
  path.replace(/\.(?:md|markdown|mdx|rst|adoc|asciidoc|txt|html?)$/i, "");

/** The folder of a record's log. A record that has a folder to itself belongs to the one above. */
export function folderOf({ source, path }: DecisionRecord): string {
  const folder = posix.dirname(path);
  return `${source}:${stemOf(path) === posix.basename(folder) ? posix.dirname(folder) : folder}/`;
}

/** Finds the record that a reference means. When two fit equally, it finds none. */
export class Resolver {
  readonly #byNumber: Map<number | undefined, DecisionRecord[]>;
  readonly #byStem: Map<string, DecisionRecord[]>;
  readonly #byName: Map<string, { record: DecisionRecord }[]>;
  readonly #byFolder: Map<string, DecisionRecord[]>;
  readonly #sameLog = new Map<string, boolean>();
  readonly #paired: (a: string, b: string) => boolean;

  constructor(records: readonly DecisionRecord[], paired: (a: string, b: string) => boolean) {
    this.#paired = paired;
    this.#byNumber = groupBy(records, ({ number }) => number);
    this.#byStem = groupBy(records, ({ path }) => wordsKey(stemOf(path)));
    this.#byFolder = groupBy(records, folderOf);
    const names = records.flatMap((record) => {
      const keys = [...record.labels, record.title.text, withoutNumber(record.title.text)].map(wordsKey);
      return [...new Set(keys)].map((key) => ({ key, record }));
    });
    this.#byName = groupBy(names, ({ key }) => key);
  }

  resolve(from: DecisionRecord, reference: Reference): DecisionRecord | undefined {
    const { name, target } = reference;
    const reachable = (records: readonly DecisionRecord[] = []): DecisionRecord[] =>
      records.filter(({ source }) => source === from.source || this.#paired(source, from.source));
    const titled = (text: string): DecisionRecord | undefined =>
      nearest(from, reachable(this.#byName.get(wordsKey(text))?.map(({ record }) => record)));

    const address = decoded(target ?? name)
      .replace(/[#?].*$/, "")
      .replace(/\/$/, "");
    const stem = stemOf(`${withoutExtension(address.replace(/^.*:(?!\/\/)/, ""))}.md`);
    const files = reachable(this.#byStem.get(wordsKey(stem)));
    const exact = withoutExtension(posix.join(posix.dirname(from.path), address));
    const linked = files.find(({ source, path }) => source === from.source && withoutExtension(path) === exact);
    if (linked) return linked;

    const isRemote = address.includes("://");
    const climbs =
      !isRemote && /^\.\.\/[^.]/.test(address) && !this.#byFolder.has(`${from.source}:${posix.dirname(exact)}/`);
    const pointsAtOtherLog =
      !isRemote &&
      address.includes("/") &&
      !climbs &&
      !this.#inOneLog(folderOf(from), `${from.source}:${posix.dirname(exact)}/`);
    const identity = reference.number === undefined && target && !isRemote ? identityOfName(stem) : reference;
    // An address on the web may be another project's record of the same number.
    const mayCount = !pointsAtOtherLog && (!isRemote || reference.series !== undefined);
    const numbered = mayCount ? reachable(this.numbered({ name, ...identity })) : [];
    const inLog = numbered.filter(
      (record) =>
        record.source !== from.source ||
        (record.series && record.series !== from.series && identity.series) ||
        this.#inOneLog(folderOf(from), folderOf(record)),
    );
    const ownSeries = inLog.filter(({ series }) => identity.series !== undefined || series === from.series);
    return (
      (/\p{L}{3}.*[-_ ]|[-_ ].*\p{L}{3}/u.test(stem) && !/^\p{L}+[-_ ]?\d+$/u.test(stem)
        ? nearest(from, files)
        : undefined) ??
      (target && !isRemote ? titled(target) : undefined) ??
      nearest(from, ownSeries.length > 0 ? ownSeries : inLog) ??
      (identity.number === undefined ? titled(name) : undefined)
    );
  }

  numbered({ series, number }: Reference): DecisionRecord[] {
    const candidates = number === undefined ? [] : (this.#byNumber.get(number) ?? []);
    if (!series) return candidates;
    const named = (record: DecisionRecord): boolean => record.series === series || `${record.series}s` === series;
    const unnamed = (record: DecisionRecord): boolean =>
      (!record.series || /^(?:decision|record|proposal)$/.test(series)) &&
      (GENERIC_SERIES.test(series) || new RegExp(`\\b${series}s?\\b`).test(folderOf(record).toLowerCase()));
    return candidates.filter((record) => named(record) || unnamed(record));
  }

  /** A log may be spread over folders, by status or by topic. Its numbers then do not repeat. */
  #inOneLog(a: string, b: string): boolean {
    if (a === b) return true;
    let same = this.#sameLog.get(`${a}\n${b}`);
    if (same === undefined) {
      const numbersIn = (folder: string): Set<number> =>
        new Set(this.#byFolder.get(folder)?.flatMap(({ number }) => number ?? []));
      const [first, second] = [numbersIn(a), numbersIn(b)];
      const shared = [...first].filter((number) => second.has(number)).length;
      same = shared <= MOST_SHARED_NUMBERS * Math.min(first.size, second.size);
      this.#sameLog.set(`${a}\n${b}`, same);
    }
    return same;
  }
}

function decoded(address: string): string {
  try {
    return decodeURI(address);
  } catch {
    return address;
  }
}

function nearest(from: DecisionRecord, candidates: readonly DecisionRecord[]): DecisionRecord | undefined {
  const home = folderOf(from).split(/[:/]/);
  const ranked = candidates
    .map((record) => {
      const folders = folderOf(record).split(/[:/]/);
      const differs = home.findIndex((folder, index) => folder !== folders[index]);
      return { record, closeness: differs < 0 ? Number.MAX_SAFE_INTEGER : differs };
    })
    .sort((a, b) => b.closeness - a.closeness);
  return ranked[0]?.closeness === ranked[1]?.closeness ? undefined : ranked[0]?.record;
}
