import { namesKeywords, type Property, wordsOfName } from "./describe.ts";
import { capitalise } from "./lines.ts";

/** Words in a key that speak of how a page is built, addressed, ordered or checked, and not of its subject. */
const PLUMBING = new RegExp(
  `\\b(?:${`layout template theme style css js script class(?:es)? colou?r icon emoji image img logo banner cover thumbnail
    hero avatar font width height permalink slug url uri href path redirects? canonical route uid uuid guid sidebar
    (?:side|sub)?nav navigation menu breadcrumbs? toc pagination prev next parent weight order position sort step depth
    index spell(?:ing|check)? cspell lint markdownlint vale seo og twitter robots sitemap analytics lang locale hide hidden
    show enabled? disabled? render engine format outputs? collection title linktitle`
    .split(/\s+/)
    .join("|")})\\b`,
);
/** These keys point at other records, so a file name is their meaning. */
const RELATION = /supersed|replac|amend|extends|depends|relate|obsolete/;
const ADDRESS = /^(?:[a-z]+:\/\/|\.{0,2}\/)\S*$|^\S+\.(?:md|mdx|html?|png|jpe?g|gif|svg|ya?ml|json|css|js)$/i;
const SWITCH = /^(?:true|false|yes|no|on|off|null)$/i;
const MAX_FIELD_CHARS = 400;

/** Whether a property introduces the page, as a subtitle does. */
export function isSummary({ name }: Property): boolean {
  return /^(?:sub ?title|description|summary|abstract|excerpt|lead|intro|tagline|tl ?dr)$/.test(wordsOfName(name));
}

/**
 * A property as "Label: value", unless it serves the site generator. Such a property is known by a word in its key
 * or by the shape of its value: a switch, an address or a template expression.
 */
export function fieldText({ name, values }: Property): string | undefined {
  const words = wordsOfName(name);
  const isRelation = RELATION.test(words);
  if (/^[_$]/.test(name) || namesKeywords(name) || (PLUMBING.test(words) && words !== "job title")) return undefined;
  const shown = values.filter((value) => value.length <= MAX_FIELD_CHARS && !SWITCH.test(value));
  const text = shown.filter((value) => !/\{[{%]/.test(value) && (isRelation || !ADDRESS.test(value))).join(", ");
  if (!text || text.length > MAX_FIELD_CHARS) return undefined;
  return `${capitalise(name.replace(/[-_]/g, " "))}: ${text}`;
}
