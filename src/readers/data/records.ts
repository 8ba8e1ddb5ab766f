import type { Outline } from "../../text/outline.ts";
import { BlockList } from "../block-list.ts";
import { describe } from "../describe.ts";
import { countBreaks, joinRuns, type Run } from "../lines.ts";

export type KeyPath = readonly (string | number)[];

/** A scalar of a JSON or YAML document. */
export interface Leaf extends Run {
  path: KeyPath;
}

const ROW_CHARS = 500;
const KEYS_SHOWN = 4;

/** Turns scalars into rows: those of one object or list stand together, each behind its key. */
export class RecordList {
  readonly #list = new BlockList();
  readonly #topLevel: Leaf[] = [];
  #row: Run[] = [];
  #chars = 0;
  #owner: string | undefined;
  #label = "";

  add(leaf: Leaf): void {
    const { path, line, text } = leaf;
    if (!text.trim()) return;
    if (path.length === 1 && typeof path[0] === "string") this.#topLevel.push(leaf);
    const keyAt = path.findLastIndex((key) => typeof key === "string");
    const owner = JSON.stringify(path.slice(0, keyAt < 0 ? -1 : keyAt));
    if (owner !== this.#owner || this.#chars + text.length > ROW_CHARS) this.endRow();
    this.#owner = owner;

    const previous = this.#row.at(-1);
    const key = String(path[keyAt] ?? "");
    const continuesList = previous && key === this.#label && typeof path.at(-1) === "number";
    const keys = previous ? [key] : path.filter((part) => typeof part === "string").slice(-KEYS_SHOWN);
    const label = continuesList ? "" : keys.join(" > ");
    if (previous) previous.text = previous.text.trimEnd() + (continuesList ? "," : ";");
    this.#row.push({ line, text: label ? `${label}: ${text}` : text });
    this.#chars += label.length + text.length;
    this.#label = key;
  }

  addNote(run: Run): void {
    this.endRow();
    this.#list.add("paragraph", run);
  }

  endRow(): void {
    if (this.#row.length > 0) this.#list.add("row", joinRuns(this.#row, " "));
    this.#row = [];
    this.#chars = 0;
  }

  /** A file that is one object describes itself with keys such as `title` and `date`. */
  outline(isOneRecord: boolean): Outline {
    this.endRow();
    const properties = this.#topLevel.map(({ path, text }) => ({ name: String(path[0]), values: [text] }));
    return { ...describe([], isOneRecord ? properties : []), blocks: this.#list.blocks };
  }
}

/** A value with escaped line breaks, or folded ones, has other lines than its source. */
export function onItsLines(value: string, written: string): string {
  return countBreaks(value.trimEnd()) === countBreaks(written.trimEnd()) ? value : value.replaceAll("\n", " ");
}
