import { fold } from "./fold.ts";

/** How surely a passage is the thing that a name names. */
export const NAME_STRENGTH = { mention: 1, heading: 2, document: 3, definition: 4 };

const TOKEN = /[\p{L}\p{N}_]+(?:[./-][\p{L}\p{N}_]+)*/gu;
/** A record's number, in a longer name or set off by a space: `DEC-0054-queues`, `RFC 9110`. */
const NUMBERED = /(?<![\p{L}\p{N}])(?:[A-Za-z]{2,8}[-_]|[A-Z]{2,8}[ \u00a0]?)\d{1,8}(?![\p{L}\p{N}])/gu;
const SHAPES = [
  /[\p{L}\p{N}]_+[\p{L}\p{N}]/u, // snake_case
  /\p{Ll}\p{Lu}\p{Ll}/u, // camelCase
  /[\p{L}\p{N}]{2}\.[a-zA-Z][a-zA-Z0-9]+$/u, // file.ext, module.function
  /^[A-Z]{2,}[A-Z0-9]*-[A-Z0-9-]*\d/, // AB-12-X3
  /\p{L}\/[^/]+\/\p{L}/u, // a/longer/path
];
const ANY_SHAPE = new RegExp(SHAPES.map(({ source }) => source).join("|"), "u");
/** Every shape holds one of these, and few words do. */
const SIGN_OF_SHAPE = /[_/\u0080-\uffff]|\.[a-zA-Z]|[A-Z](?<=[a-z].)|-(?<=[A-Z0-9].)/g;
const SIGN_OF_NUMBER = /\d(?<=(?:[A-Za-z][-_]|[A-Z]{2}[ \u00a0]?).)/;
const LONGEST_NAME = 120;
const SPACE = 32;

/** The names in a text that look like code, files or record numbers, in the form of {@link nameKey}. */
export function identifiersIn(text: string): string[] {
  const names = new Set<string>();
  SIGN_OF_SHAPE.lastIndex = 0;
  while (SIGN_OF_SHAPE.test(text)) {
    let start = SIGN_OF_SHAPE.lastIndex - 1;
    let end = start + 1;
    while (start > 0 && text.charCodeAt(start - 1) > SPACE) start--;
    while (end < text.length && text.charCodeAt(end) > SPACE) end++;
    for (const token of text.slice(start, end).match(TOKEN) ?? [])
      if (token.length <= LONGEST_NAME && ANY_SHAPE.test(token)) names.add(token);
    SIGN_OF_SHAPE.lastIndex = end;
  }
  if (SIGN_OF_NUMBER.test(text)) for (const name of text.match(NUMBERED) ?? []) names.add(name);
  return names.size > 0 ? distinctKeys([...names]) : [];
}

/** The ways to name a file: its stem, its name, each longer tail of its path, and a record number in its name. */
export function namesOfPath(path: string): string[] {
  const segments = path.split("/");
  const tails = segments.map((_, index) => segments.slice(index).join("/"));
  const stems = tails.map((tail) => tail.replace(/\.[^./]+$/, ""));
  return distinctKeys([...tails, ...stems, ...(segments.at(-1)?.match(NUMBERED) ?? [])]);
}

function distinctKeys(names: string[]): string[] {
  return [...new Set(names.map(nameKey))].filter((key) => key.length > 1 && key.length <= LONGEST_NAME);
}

/** One spelling for `swap_scheduler` and `SwapScheduler`, and for `DEC-0054` and `DEC 54`. */
export function nameKey(name: string): string {
  const folded = fold(name);
  return (folded.includes("0") ? folded.replace(/(?<!\d)0+(?=\d)/g, "") : folded).replace(/[^\p{L}\p{N}]/gu, "");
}
