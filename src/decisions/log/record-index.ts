import { groupBy } from "../../text/lists.ts";
import type { DecisionRecord } from "./model.ts";

/** Records by a key, in all and within each folder. Every log in a large repository has a record 1. */
export class RecordIndex {
  readonly #all: Map<string, { record: DecisionRecord; folder: string }[]>;
  readonly #inFolders = new Map<string, Map<string, { record: DecisionRecord }[]>>();

  constructor(folders: ReadonlyMap<DecisionRecord, string>, keysOf: (record: DecisionRecord) => Iterable<string>) {
    const entries = [...folders].flatMap(([record, folder]) =>
      [...keysOf(record)].map((key) => ({ key, record, folder })),
    );
    this.#all = groupBy(entries, ({ key }) => key);
  }

  all(key: string): DecisionRecord[] {
    return this.#all.get(key)?.map(({ record }) => record) ?? [];
  }

  inFolder(folder: string, key: string): DecisionRecord[] {
    const byFolder = this.#inFolders.get(key) ?? groupBy(this.#all.get(key) ?? [], (entry) => entry.folder);
    this.#inFolders.set(key, byFolder);
    return byFolder.get(folder)?.map(({ record }) => record) ?? [];
  }
}
