import { type Field, STARTS_LINE } from "./field-values.ts";
import { lineEnd, matchAt, skip } from "./scan.ts";
import type { Secret } from "./secret.ts";
import { isPlaceholder, isPointer, JUDGED_LENGTH, looksRandom } from "./secret-values.ts";

const SCHEME = /(?:\\?["'`])?(?:Bearer|Basic|Token|Bot|ApiKey|Key|Negotiate|NTLM|SSWS) {1,4}/iy;
const CREDENTIAL = /[^\s"'`\\]+/y;
const WORD_OR_CONSTANT = /^(?:[A-Za-z]?[a-z]{0,15}[.,;:)]?|[A-Z_]+)$/;

/** What follows the scheme in an Authorization header. */
export function authorizationAt(text: string, { link, valueStart }: Field): Secret | undefined {
  const start = skip(SCHEME, text, valueStart);
  const value = link === "assignment" && start > valueStart && matchAt(CREDENTIAL, text, start)?.[0];
  if (!value || isPlaceholder(value) || WORD_OR_CONSTANT.test(value)) return undefined;
  return { start, end: start + value.length, kind: "token" };
}

const QUOTE = /\\?["'`]/y;
const FIRST_COOKIE = /[\w.-]{1,80}=([^\s"'`\\;]{1,200})/y;
const OTHER_COOKIES = /[^\s"'`\\;]*(?:; ?[\w.-]{1,80}=[^\s"'`\\;]*){0,100}/y;

/** All the pairs of a Cookie header. */
export function cookiesAt(text: string, { name, link, valueStart }: Field): Secret | undefined {
  if (name.kind !== "cookie" || link !== "assignment") return undefined;
  const start = skip(QUOTE, text, valueStart);
  const first = matchAt(FIRST_COOKIE, text, start)?.[1];
  if (!first || isPlaceholder(first)) return undefined;
  return { start, end: skip(OTHER_COOKIES, text, FIRST_COOKIE.lastIndex), kind: name.kind };
}

const BLOCK_OPENING = /[|>][+\d-]{0,2}[ \t]*(?=[\r\n])/y;
const NEXT_INDENT = /[\r\n]+([ \t]*)/y;

/** The lines of a YAML block scalar. */
export function blockScalarAt(text: string, { name, before, valueStart }: Field): Secret | undefined {
  let end = skip(BLOCK_OPENING, text, valueStart);
  if (end === valueStart || !STARTS_LINE.test(before)) return undefined;

  const start = skip(NEXT_INDENT, text, end);
  const opening = text.slice(start, start + JUDGED_LENGTH).split(/[\r\n]/, 1)[0] ?? "";
  if (isPlaceholder(opening) || isPointer(opening) || !(name.certain || looksRandom(opening))) return undefined;
  while ((matchAt(NEXT_INDENT, text, end)?.[1]?.length ?? 0) > before.length) {
    end = lineEnd(text, NEXT_INDENT.lastIndex);
  }
  return end > start ? { start, end, kind: name.kind } : undefined;
}
