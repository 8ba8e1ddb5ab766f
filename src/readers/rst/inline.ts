import { keepBreaks } from "../lines.ts";
import type { Substitutions } from "../substitutions.ts";

const INLINE = new RegExp(
  [
    /``(?<literal>[\s\S]+?)``(?!`)/,
    /\\(?<escaped>[\s\S])/,
    /(?::(?<role>[\w.+:-]{1,60}):|(?<!\w)_)?`(?<interpreted>[^`]+)`(?:__?|:(?<suffixRole>[\w-]{1,30}):)?/,
    /\*\*(?<![\w*]\*\*)(?<strong>[^\s*][^*]*(?:\*[^*]+){0,4}?)(?<!\s)\*\*(?!\w)/,
    /\*(?<![\w*]\*)(?<emphasis>[^\s*][^*]*)(?<![\s\\])\*(?![\w*])/,
    / ?\[(?<note>[\w#*.-]{1,60})\]_(?!\w)/,
    /\|(?<substitution>[^|\s][^|\n]{0,60})\|_{0,2}/,
    // The underscore that makes a word a reference, but not the end of a name such as __init__.
    /_(?<=(?<!\w)[A-Za-z\d](?:\w{0,60}[A-Za-z\d])?_)_?(?![\w*(]|\.\w)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);
const NUMBERED_ROLE = /^(?:pep|rfc|cve|cwe)$/;
const LITERAL_ROLE = /^(?:code|literal|math|samp|file|command|kbd)$/;

/** Inline reStructuredText as a reader sees it, with its line breaks. */
export function plainInline(source: string, substitutions: Substitutions): string {
  if (!/[`*_|\\]/.test(source)) return source;
  let text = "";
  let copied = 0;
  for (const { 0: written, index, groups = {} } of source.matchAll(INLINE)) {
    text += source.slice(copied, index) + keepBreaks(written, readable(groups, substitutions) ?? written);
    copied = index + written.length;
  }
  return text + source.slice(copied);
}

function readable(parts: Partial<Record<string, string>>, substitutions: Substitutions): string | undefined {
  const { literal, escaped, interpreted, note, substitution } = parts;
  const stressed = parts.strong ?? parts.emphasis;
  if (literal) return literal;
  if (escaped) return escaped === " " ? "" : escaped;
  if (interpreted) return interpretedText(interpreted, (parts.role ?? parts.suffixRole ?? "").toLowerCase());
  if (stressed) return plainInline(stressed, substitutions);
  if (note) return /^[\d#*]/.test(note) ? "" : ` [${note}]`;
  if (substitution) return substitutions.expand(substitution);
  return "";
}

function interpretedText(content: string, role: string): string {
  if (LITERAL_ROLE.test(role)) return content;
  const targetStart = content.endsWith(">") ? content.lastIndexOf("<") : -1;
  if (targetStart === 0 || (targetStart > 0 && /\s/.test(content.charAt(targetStart - 1)))) {
    const target = content.slice(targetStart + 1, -1);
    const label = content.slice(0, targetStart).trimEnd().replace(/\\(.)/g, "$1");
    const address = /^mailto:([^?]+)/.exec(target)?.[1];
    if (!label) return address ?? target;
    return address && !label.includes(address)
      ? `${keepBreaks(content.slice(0, targetStart), label)} (${address})`
      : label;
  }
  if (NUMBERED_ROLE.test(role)) return `${role.toUpperCase()} ${content.replace(/#.*/, "").replace(/^0+(?=\d)/, "")}`;
  if (role && /^~\S+$/.test(content)) return content.slice(Math.max(1, content.lastIndexOf(".") + 1));
  return (role ? content.replace(/^!/, "") : content).replace(/\\(.)/g, "$1");
}
