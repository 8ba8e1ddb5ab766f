import { decodeHTMLStrict } from "entities/decode";
import { keepBreaks } from "../lines.ts";
import type { Substitutions } from "../substitutions.ts";

const INLINE = new RegExp(
  [
    /`\+(?<literal>[^`]+)\+`|\+\+\+(?<html>[^+]+)\+\+\+|(?<![\w+])\+(?<plus>\+?)(?<passed>[^\s+][^+]*)(?<!\s)\+\k<plus>(?![\w+])/,
    /["']`(?<quoted>[^`]+)`["']|``?(?<code>[^`]+)``?/,
    /\[\.?(?:line-through|strike|del)\](?:##[^#]+##|#[^#]+#|\*[^*]+\*)/,
    /\\(?<escaped>[*_`#{[<+^~|]|https?:)/,
    /\[\[\[?[\w:.-]{1,100}(?:,[^[\]\n]{0,200})?\]\]\]?|\(\(\([^()]+\)\)\)|\[[.#]?[\w.#-]{1,60}\](?=#\S)| \+(?=\n|$)/,
    /<<(?<reference>[^<>,]{1,300})(?:,(?<referenceText>[^<>]{0,500}))?>>/,
    /\b(?<macro>https?|ftp|irc|link|mailto|xref|image|icon|kbd|btn|menu|footnote|pass|anchor|stem|latexmath):(?<target>[^\s[\]]{0,500})\[(?<label>(?:[^[\]]|\[[^[\]]{0,200}\]){0,2000})\]/,
    /\*\*(?<strong>[^*]+)\*\*|(?<!\w)__(?<emphasis>[^_]+)__|##(?<marked>[^#]+)##/,
    /(?<![\w*])\*(?<strongWords>[^\s*][^*]*)(?<!\s)\*(?!\w)|(?<![\w#&/])#(?<markedWords>[^\s#][^#]*)(?<!\s)#(?!\w)/,
    /(?<![\w/])_(?<emphasisWords>[^\s_](?:[^_]|(?<=\w)_(?=\w)){0,500})(?<!\s)_(?!\w)/,
    /(?<entity>&#?\w{1,30};)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);
const MAX_NESTING = 5;

/** Inline AsciiDoc as a reader sees it, with its line breaks. */
export function plainInline(source: string, attributes: Substitutions): string {
  return withoutMarkup(withAttributes(source, attributes), 0);
}

export function withAttributes(source: string, attributes: Substitutions): string {
  return source.replace(/(?<!\\|`\+)\{([\w-]{1,60})\}/g, (written, name: string) => attributes.expand(name) ?? written);
}

/** The text among a macro's attributes: its alternative text or title, or else the first one without a name. */
export function macroLabel(attributes: string): string {
  const named = /\b(?:alt|title)=(?:"([^"]*)"|([^,]*))/.exec(attributes);
  const first = /^"([^"]*)"/.exec(attributes)?.[1] ?? attributes.split(/(?:^|,) ?(?:[\w-]{1,30}=|\d+(?:,|$))/)[0];
  return (first || named?.[1] || named?.[2] || "").replace(/\^$/, "");
}

function withoutMarkup(source: string, nesting: number): string {
  if (nesting > MAX_NESTING) return source;
  let text = "";
  let copied = 0;
  for (const { 0: written, index, groups = {} } of source.matchAll(INLINE)) {
    text += source.slice(copied, index) + keepBreaks(written, readable(groups, nesting + 1));
    copied = index + written.length;
  }
  return text + source.slice(copied);
}

function readable(parts: Partial<Record<string, string>>, nesting: number): string {
  const literal = parts.literal ?? parts.passed ?? parts.code ?? parts.escaped;
  if (literal) return literal;
  if (parts.html) return parts.html.replace(/<[^<>\n]*>/g, "");
  if (parts.entity) return decodeHTMLStrict(parts.entity).replace("\n", " ");
  if (parts.quoted) return `“${withoutMarkup(parts.quoted, nesting)}”`;
  if (parts.macro) return macroText(parts.macro, parts.target ?? "", parts.label ?? "", nesting);
  if (parts.reference && !parts.referenceText) return parts.reference.replace(/^_/, "").replaceAll("_", " ");
  const { strong, strongWords, emphasis, emphasisWords, marked, markedWords, referenceText } = parts;
  return withoutMarkup(
    strong ?? strongWords ?? emphasis ?? emphasisWords ?? marked ?? markedWords ?? referenceText ?? "",
    nesting,
  );
}

function macroText(macro: string, target: string, attributes: string, nesting: number): string {
  if (/^(?:kbd|btn|pass|stem|latexmath)$/.test(macro)) return attributes;
  if (macro === "icon" || macro === "anchor") return "";
  if (macro === "menu") return attributes ? `${target} > ${attributes}` : target;
  if (macro === "footnote") return attributes && ` (${withoutMarkup(attributes, nesting)})`;
  const label = withoutMarkup(macroLabel(attributes), nesting);
  if (macro === "image") return label;
  if (macro === "mailto") return label && label !== target ? `${label} (${target})` : target;
  if (macro === "xref") return label || target.replace(/\.adoc\b/, "");
  return label || (macro === "link" ? target : `${macro}:${target}`);
}
