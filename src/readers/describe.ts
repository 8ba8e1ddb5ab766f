import { isAmbiguousDate, parseDate } from "../text/dates.ts";
import type { Block, Outline } from "../text/outline.ts";
import { tidy } from "./block-list.ts";

/** Something a document declares about itself: a front-matter key, an attribute or a header. */
export interface Property {
  name: string;
  values: string[];
}

/** In order of preference. */
const DATE_NAMES = [
  /^(?:decision )?date$/,
  /^(?:date )?(?:created|creation|published|publish|pub|decided|approved|effective|rev) ?(?:date|at|on)?$/,
  /^(?:date |last ?)?(?:updated?|modified|mod|revised|edited)(?: date| at| on)?$/,
];
const KEYWORD_NAME = /^(?:keywords?|tags?|alias(?:es)?|topics|categor(?:y|ies))$/;
const OUTDATED = /^\W{0,4}(?:is )?(?:outdated|out[ -]of[ -]date|deprecated|archived|obsoleted?)\b/i;
const HEADER_BLOCKS = 40;

/** "datePublished", "date_published" and "Date-Published" all give "date published". */
export function wordsOfName(name: string): string {
  return tidy(name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[-_.]/g, " ")).toLowerCase();
}

export function namesKeywords(name: string): boolean {
  return KEYWORD_NAME.test(wordsOfName(name));
}

/** Completes an outline from what the document declares, then from the labelled lines at its top. */
export function describe(blocks: Block[], declared: Property[] = []): Outline {
  const properties = [...declared, ...headerProperties(blocks)].map(({ name, values }) => ({
    name: wordsOfName(name),
    values,
  }));
  const valuesOf = (pattern: RegExp): string[] =>
    properties.flatMap(({ name, values }) => (pattern.test(name) ? values.map(tidy).filter(Boolean) : []));

  const title = valuesOf(/^title$/)[0] ?? blocks.find((block) => block.kind === "heading" && block.depth === 1)?.text;
  const dates = DATE_NAMES.flatMap(valuesOf);
  const date = dates.map(parseDate).find(Boolean);
  const unclear = dates.find((value) => parseDate(value) || isAmbiguousDate(value));
  const warnings = unclear && !parseDate(unclear) ? [ambiguousDateWarning(unclear)] : undefined;
  const keywords = valuesOf(KEYWORD_NAME)
    .flatMap((value) => value.split(/[,;]| (?=#)/))
    .map((keyword) => keyword.trim().replace(/^#/, ""))
    // Site generators use `aliases` for a page's former addresses.
    .filter((keyword) => keyword && !/^\.{0,2}\/|\/$|:\/\/|\.html?$/.test(keyword));
  const outdated =
    valuesOf(OUTDATED).some((value) => /^(?:true|yes|on|1)$/i.test(value) || parseDate(value)) ||
    valuesOf(/^(?:page |doc |document )?(?:status|state|lifecycle)$/).some((value) => OUTDATED.test(value));
  return {
    ...(title && { title }),
    ...(date && { date }),
    ...(warnings && { warnings }),
    keywords: [...new Set(keywords)],
    outdated,
    blocks,
  };
}

function ambiguousDateWarning(written: string): string {
  return `its date "${written}" can be read in more than one way and was not used; write it as YYYY-MM-DD`;
}

/** Below the first section's heading, a label describes that section and not the document. */
function headerProperties(blocks: Block[]): Property[] {
  const properties: Property[] = [];
  let headings = 0;
  for (const { kind, text, depth } of blocks.slice(0, HEADER_BLOCKS)) {
    if (kind === "heading" && (++headings > 1 || depth > 1)) break;
    const [, name, value] = (kind !== "code" && kind !== "heading" && /^([\p{L} -]{1,30}): (.+)/u.exec(text)) || [];
    if (!name || !value) continue;
    const isJobTitle = /^title$/i.test(name) && (kind !== "field" || headings > 0);
    if (!isJobTitle) properties.push({ name, values: [value] });
  }
  return properties;
}
