import type { Reference, Statement } from "../facts.ts";
import { identityOfTitle } from "./identity.ts";
import { type Page, verbatim } from "./page.ts";

/** A text in which each reference is one private-use character, so that a sentence's grammar can be matched. */
export interface Marked {
  text: string;
  references: Reference[];
}

const FIRST_MARK = 0xe000;
const MOST_REFERENCES = 200;
export const MARK = "[\\ue000-\\ue0ff]";

const LINKS = new RegExp(
  [
    /\[(?<text>[^[\]]{1,300})\]\(<?(?<target>[^\s)>]{1,500})/,
    /\[\[(?<wiki>[^[\]|]{1,200})(?:\|(?<wikiText>[^[\]]{1,200}))?\]\]/,
    /\[(?<shown>[^[\]]{1,300})\](?:\[(?<key>[^[\]]{0,100})\])?/,
    /(?::(?:ref|doc):|\{(?:ref|doc)\})`(?<role>[^`]{1,400})`/,
    /`(?<hyperlink>[^`]{1,400}<[^`<>]+>)`_/,
    /(?:xref:|link:|(?=https?:))(?<macro>[^\s[\]]{1,500})\[(?<macroText>[^\]]{0,300})\]/,
    /<<(?<anchor>[^,<>]{1,300})(?:,\s*(?<anchorText>[^<>]{1,300}))?>>/,
    /<a href="(?<href>[^"]{1,500})"[^>]{0,200}>(?<hrefText>[^<]{1,300})/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const FILE = /(?<![\w./:-])[\w./:-]{1,300}\.(?:md|markdown|mdx|rst|adoc|asciidoc|txt)\b/g;
const NUMBERED =
  /\b(?![PM]R)([A-Z]{2,8}|[Aa]dr|[Rr]fc|[Dd]ecision|[Rr]ecord|[Pp]roposal)s?[-_ \u00a0]?(?:#|[Nn]o\.? ?)?(\d{1,6})\b(?![.-]\d)/g;
const MARKS = new RegExp(MARK, "g");
// Most text has no reference, and these tell so many times faster than the patterns above.
const SIGN_OF_LINK = /[[<]|`(?<=(?:ref|doc)[:}]`)/;
const SIGN_OF_FILE = /\.(?:md|markdown|rst|adoc|asciidoc|txt)/;
const SIGN_OF_NUMBER = /\d(?<=[A-Za-z][-_ \u00a0]?[#.]? ?\d)/;

export function mark(page: Page, { text, lines }: Statement): Marked {
  const references: Reference[] = [];
  const marker = (reference: Reference): string =>
    references.length < MOST_REFERENCES
      ? String.fromCharCode(FIRST_MARK + references.push(reference) - 1)
      : reference.name;
  let marked = text.replace(MARKS, " ");
  let from = 0;
  for (const { name, target } of linksIn(page, verbatim(page, lines))) {
    const at = marked.indexOf(name, from);
    if (at < 0) continue;
    const character = marker({ name, target, ...numberIn(name) });
    marked = marked.slice(0, at) + character + marked.slice(at + name.length);
    from = at + character.length;
  }
  if (SIGN_OF_FILE.test(marked)) marked = marked.replace(FILE, (name) => marker({ name, target: name }));
  if (SIGN_OF_NUMBER.test(marked))
    marked = marked.replace(NUMBERED, (name, series: string, number: string) =>
      marker({ name, series: series.toLowerCase(), number: Number(number) }),
    );
  return { text: marked, references };
}

/** The references whose marks stand in a part of a marked text. */
export function referencesIn(part: string, { references }: Marked): Reference[] {
  return [...part.matchAll(MARKS)].flatMap(([found]) => references[found.charCodeAt(0) - FIRST_MARK] ?? []);
}

export function unmark(part: string, marked: Marked): string {
  return part.replace(MARKS, (found) => referencesIn(found, marked)[0]?.name ?? "");
}

/** The records that a question or a proposal names by number, however it is capitalised. */
export function numberedIn(text: string): Reference[] {
  return [...text.matchAll(/\b([a-z]{2,8})s?[-_ \u00a0]?#?(\d{1,6})\b(?!\.\d)/gi)].map(
    ([name, series = "", number]) => ({
      name,
      series: series.toLowerCase(),
      number: Number(number),
    }),
  );
}

export function numberIn(name: string): Pick<Reference, "series" | "number"> {
  const bare = /^#?(\d{1,6})(?:$|[-_ ](?=\p{L}))/u.exec(name)?.[1];
  if (bare) return { number: Number(bare) };
  const [first] = numberedIn(name);
  return first && name.startsWith(first.name) && /^(?:[A-Z]{2}|\S+$)/.test(name)
    ? { series: first.series, number: first.number }
    : identityOfTitle(name);
}

function linksIn(page: Page, source: string): { name: string; target: string }[] {
  if (!SIGN_OF_LINK.test(source)) return [];
  return [...source.matchAll(LINKS)].flatMap(({ groups = {} }) => {
    const { text, wiki, wikiText, shown, key, role, hyperlink, macro, macroText, anchor, anchorText, href } = groups;
    const [, title, address] = /^([^<]*?)\s*(?:<([^<>]+)>)?$/.exec(role ?? hyperlink ?? "") ?? [];
    const target = shown
      ? definitionOf(page, key || shown)
      : (groups.target ?? wiki ?? macro ?? anchor ?? href ?? address ?? title);
    const name = (text ?? wikiText ?? shown ?? macroText ?? anchorText ?? groups.hrefText ?? title) || target;
    const plain = (written: string): string =>
      written
        .replace(/\n[\s>|]*/g, " ")
        .replace(/\s+/g, " ")
        .trim();
    return name && target ? [{ name: plain(name).replace(/[*`]/g, ""), target: plain(target) }] : [];
  });
}

const definitions = new WeakMap<Page, Map<string, string>>();

function definitionOf(page: Page, key: string): string | undefined {
  let known = definitions.get(page);
  if (!known) {
    const found = page.lines
      .filter((line) => line.includes("]:"))
      .map((line) => /^ {0,3}\[([^\]]+)\]:\s*<?([^\s>]+)/.exec(line) ?? []);
    known = new Map(found.flatMap(([, name, address]) => (name && address ? [[name.toLowerCase(), address]] : [])));
    definitions.set(page, known);
  }
  return known.get(key.toLowerCase());
}
