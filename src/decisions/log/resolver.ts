import { posix } from "node:path";
import { fold } from "../../text/fold.ts";
import { groupBy, sharedBy } from "../../text/lists.ts";
import type { Reference } from "../facts.ts";
import { identityOfName, stemOf } from "../record/identity.ts";
import type { DecisionRecord } from "./model.ts";
import { RecordIndex } from "./record-index.ts";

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
  readonly #byNumber: RecordIndex;
  readonly #byStem: RecordIndex;
  readonly #byName: RecordIndex;
  readonly #byPath: Map<string, DecisionRecord[]>;
  readonly #numbersIn = new Map<string, Set<number>>();
  readonly #sameLog = new Map<string, boolean>();
  readonly #paired: (a: string, b: string) => boolean;

  constructor(records: readonly DecisionRecord[], paired: (a: string, b: string) => boolean) {
    this.#paired = paired;
    const folders = new Map(records.map((record) => [record, folderOf(record)]));
    this.#byNumber = new RecordIndex(folders, ({ number }) => (number === undefined ? [] : [String(number)]));
    this.#byStem = new RecordIndex(folders, ({ path }) => [wordsKey(stemOf(path))]);
    this.#byName = new RecordIndex(
      folders,
      ({ labels, title }) => new Set([...labels, title.text, withoutNumber(title.text)].map(wordsKey)),
    );
    this.#byPath = groupBy(records, ({ source, path }) => `${source}:${withoutExtension(path)}`);
    for (const [{ number }, folder] of folders) {
      const numbers = this.#numbersIn.get(folder) ?? new Set<number>();
      this.#numbersIn.set(folder, number === undefined ? numbers : numbers.add(number));
    }
  }

  resolve(from: DecisionRecord, reference: Reference): DecisionRecord | undefined {
    const { name, target } = reference;
    const home = folderOf(from);
    const closest = (index: RecordIndex, text: string): DecisionRecord | undefined => {
      const atHome = index.inFolder(home, wordsKey(text));
      return nearest(from, atHome.length > 0 ? atHome : this.#reachable(from, index.all(wordsKey(text))));
    };

    const address = decoded(target ?? name)
      .replace(/[#?].*$/, "")
      .replace(/\/$/, "");
    const stem = stemOf(`${withoutExtension(address.replace(/^.*:(?!\/\/)/, ""))}.md`);
    const exact = withoutExtension(posix.join(posix.dirname(from.path), address));
    const linked = this.#byPath
      .get(`${from.source}:${exact}`)
      ?.find(({ path }) => wordsKey(stemOf(path)) === wordsKey(stem));
    if (linked) return linked;

    const isRemote = address.includes("://");
    const climbs =
      !isRemote && /^\.\.\/[^.]/.test(address) && !this.#numbersIn.has(`${from.source}:${posix.dirname(exact)}/`);
    const pointsAtOtherLog =
      !isRemote && address.includes("/") && !climbs && !this.#inOneLog(home, `${from.source}:${posix.dirname(exact)}/`);
    const identity = reference.number === undefined && target && !isRemote ? identityOfName(stem) : reference;
    // An address on the web may be another project's record of the same number.
    const mayCount = !pointsAtOtherLog && (!isRemote || reference.series !== undefined);
    const hasWords = /\p{L}{3}.*[-_ ]|[-_ ].*\p{L}{3}/u.test(stem) && !/^\p{L}+[-_ ]?\d+$/u.test(stem);
    return (
      (hasWords ? closest(this.#byStem, stem) : undefined) ??
      (target && !isRemote ? closest(this.#byName, target) : undefined) ??
      (mayCount ? this.#numberedFrom(from, { name, ...identity }) : undefined) ??
      (identity.number === undefined ? closest(this.#byName, name) : undefined)
    );
  }

  numbered({ series, number }: Reference): DecisionRecord[] {
    return this.#byNumber.all(String(number)).filter((record) => mayBeOfSeries(record, series));
  }

  #numberedFrom(from: DecisionRecord, reference: Reference): DecisionRecord | undefined {
    const home = folderOf(from);
    const isOwnSeries = ({ series }: DecisionRecord): boolean =>
      reference.series !== undefined || series === from.series;
    const atHome = this.#byNumber
      .inFolder(home, String(reference.number))
      .filter((record) => mayBeOfSeries(record, reference.series) && isOwnSeries(record));
    if (atHome.length > 0) return nearest(from, atHome);
    const inLog = this.#reachable(from, this.numbered(reference)).filter(
      (record) =>
        record.source !== from.source ||
        (record.series && record.series !== from.series && reference.series) ||
        this.#inOneLog(home, folderOf(record)),
    );
    return nearest(from, inLog.some(isOwnSeries) ? inLog.filter(isOwnSeries) : inLog);
  }

  #reachable(from: DecisionRecord, records: readonly DecisionRecord[]): DecisionRecord[] {
    return records.filter(({ source }) => source === from.source || this.#paired(source, from.source));
  }

  /** A log may be spread over folders, by status or by topic. Its numbers then do not repeat. */
  #inOneLog(a: string, b: string): boolean {
    if (a === b) return true;
    let same = this.#sameLog.get(`${a}\n${b}`);
    if (same === undefined) {
      const [first = new Set<number>(), second = new Set<number>()] = [this.#numbersIn.get(a), this.#numbersIn.get(b)];
      const shared = sharedBy(first, second).length;
      same = shared <= MOST_SHARED_NUMBERS * Math.min(first.size, second.size);
      this.#sameLog.set(`${a}\n${b}`, same);
    }
    return same;
  }
}

function mayBeOfSeries(record: DecisionRecord, series: string | undefined): boolean {
  if (!series || record.series === series || `${record.series}s` === series) return true;
  return (
    (!record.series || /^(?:decision|record|proposal)$/.test(series)) &&
    (GENERIC_SERIES.test(series) || new RegExp(`\\b${series}s?\\b`).test(folderOf(record).toLowerCase()))
  );
}

function decoded(address: string): string {
  try {
    return decodeURI(address);
  } catch {
    return address;
  }
}

function nearest(from: DecisionRecord, candidates: readonly DecisionRecord[]): DecisionRecord | undefined {
  if (candidates.length < 2) return candidates[0];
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
