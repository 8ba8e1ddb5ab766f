import { matchAt, skip } from "./scan.ts";
import type { Secret } from "./secret.ts";
import type { SecretName } from "./secret-names.ts";
import {
  isExpression,
  isOrdinaryWord,
  isPlaceholder,
  isPointer,
  isSentence,
  JUDGED_LENGTH,
  looksGenerated,
  looksRandom,
} from "./secret-values.ts";

/** A secret-sounding name in a text, with something after it that may be its value. */
export interface Field {
  name: SecretName;
  /** The name as written. */
  label: string;
  /** What precedes the name on its line. */
  before: string;
  link: "assignment" | "option" | "prose" | "adjacent";
  separator: string;
  valueStart: number;
}

/** What may stand before a setting's name: indentation, list and comment signs, `export`. */
export const STARTS_LINE = /^[\s>#*+"'`_/-]*(?:\d+\. )?(?:(?:export|set|ENV|ARG) )?$/;

const OPENING_QUOTE = /[bru]?(\\"|"""|'''|["'“‘]|``?|\*\*|<code>)/y;
const QUOTED_CONTENT: Record<string, RegExp> = {
  '"': /(?:[^"\\\r\n]|\\.){0,8000}(?=")/y,
  "'": /(?:[^'\\\r\n]|\\.|''){0,8000}(?=')/y,
  '\\"': /[^"\r\n]*?(?=\\")/y,
  '"""': /[^"]*(?=""")/y,
  "'''": /[^']*(?=''')/y,
  "`": /[^`\r\n]*(?=`)/y,
  "``": /[^`\r\n]*(?=``)/y,
  "**": /[^*\r\n]*(?=\*\*)/y,
  "“": /[^“”\r\n]*(?=”)/y,
  "‘": /[^‘’\r\n]*(?=’)/y,
  "<code>": /[^<\r\n]*(?=<\/code>)/y,
};

/** A single value, quoted or bare. */
export function valueAt(text: string, field: Field): Secret | undefined {
  const [opening = "", quote = ""] = matchAt(OPENING_QUOTE, text, field.valueStart) ?? [];
  const start = field.valueStart + opening.length;
  const content = QUOTED_CONTENT[quote];
  const value = content && matchAt(content, text, start)?.[0];
  if (value === undefined) return bareValueAt(text, start, field);
  return isSecretLiteral(value, field) ? { start, end: start + value.length, kind: field.name.kind } : undefined;
}

function isSecretLiteral(value: string, field: Field): boolean {
  if (value.length < 3 || isHarmless(value, field) || isSentence(value)) return false;
  // In `"password: " + value + "…"` the quote closes a string instead of opening one.
  if (/^[\s,)]/.test(value) || /^[+.].*[+.]$/.test(value.slice(0, 200))) return false;
  if (!field.name.certain) return isTelling(value, field);
  if (field.link === "assignment" || field.link === "option") return !namesVariable(value);
  return isTelling(value, field) || (field.name.kind === "password" && /\b(?:is|was)\b|:/.test(field.separator));
}

const IN_QUERY = /[^\s&#"'`<>)\]\\]*/y;
const IN_LIST = /[^\s;"'`]*/y;
const IN_ELEMENT = /[^\s<]*/y;
const IN_STRING = /[^\s"'`\\]*(?:\\(?![nr"])[^\s"'`\\]*){0,100}/y;
const IN_LINE = /\S*/y;
const ENDS_LINE = /[ \t]*(?:$|[\r\n]|(?<=\s)(?:#|\/\/|\\))/y;
const PASSPHRASE = /[a-z]{2,15}(?: [a-z]{2,15}){3,7}(?=[ \t]{0,20}(?:$|[\r\n]))/y;

function bareValueAt(text: string, start: number, field: Field): Secret | undefined {
  const { kind } = field.name;
  const startsLine = STARTS_LINE.test(field.before);
  const ahead = text.slice(start, start + JUDGED_LENGTH);
  const extent = extentOf(field, startsLine);
  const word = ahead.slice(0, skip(extent, ahead, 0));
  if (word.length < 3 || isPlaceholder(word) || /^[<[][^\r\n>\]]* /.test(ahead)) return undefined;

  const alone = matchAt(ENDS_LINE, ahead, word.length) !== null;
  const isWholeSetting = alone && startsLine && field.separator === "=" && !/(?:[,;]|\):)$/.test(word);
  const value = isWholeSetting ? word : withoutClosingMarks(word, alone && startsLine && !word.endsWith("):"));
  const mayBeCode = !isWholeSetting || /[)\]]$/.test(word);
  if (isHarmless(value, field) || (mayBeCode && isExpression(value))) return undefined;

  if (isTelling(value, field) || (value.length >= 3 && takesPlainWord(value, word, alone, field))) {
    return { start, end: word.length === JUDGED_LENGTH ? skip(extent, text, start) : start + value.length, kind };
  }
  const isPasswordSetting =
    startsLine && field.link === "assignment" && /^[a-z_]*pass(?:word|phrase)$/.test(field.label);
  const phrase = isPasswordSetting && matchAt(PASSPHRASE, text, start)?.[0];
  return phrase && !isSentence(phrase) ? { start, end: start + phrase.length, kind } : undefined;
}

function extentOf({ before, separator }: Field, startsLine: boolean): RegExp {
  if (separator === "=" && /(?:[?&]|&amp;)$/.test(before)) return IN_QUERY;
  if (separator === "=" && /; ?$/.test(before)) return IN_LIST;
  if (/(?<!=)>$/.test(separator)) return IN_ELEMENT;
  return startsLine && !/["'`]/.test(before) ? IN_LINE : IN_STRING;
}

/** Drops the punctuation of the surrounding sentence or code. At the end of a setting, "!" is part of the password. */
function withoutClosingMarks(word: string, endsSetting: boolean): string {
  const marks = endsSetting ? ".,;" : ".,;:?)]}*”’";
  let end = word.search(/<\/|<br|$/);
  while (end > 0 && marks.includes(word.charAt(end - 1))) end--;
  return word.slice(0, end);
}

function isHarmless(value: string, { label }: Field): boolean {
  const repeatsName = value.length > 2 && label.toLowerCase() === value.toLowerCase();
  return repeatsName || isPlaceholder(value) || isOrdinaryWord(value) || isPointer(value);
}

/** `DB_PASSWORD`, `userToken`: the name of another place where the secret is kept. */
function namesVariable(value: string): boolean {
  return /^[A-Za-z_.-]{1,60}(?:_(?:PASSWORD|SECRET|TOKEN|KEY)|[a-z](?:Password|Secret|Token|Key))$/.test(value);
}

/** Whether the value gives itself away, wherever the name stands. */
function isTelling(value: string, { name, link, label, before }: Field): boolean {
  const isAssigned = link === "assignment" || link === "option";
  if (name.kind === "password") {
    if (link === "adjacent") return name.certain && value.length >= 7 && looksGenerated(value);
    return looksGenerated(value) || (name.certain && /^\d{6,20}$/.test(value));
  }
  const inQuery = /[?&;]$/.test(before);
  if (name.kind === "signature") return inQuery && looksRandom(value);
  // A bare "key" in hexadecimal is more often a hash or an id.
  if (/^key$/i.test(label) && !name.certain) {
    return isAssigned && looksRandom(value) && (inQuery || !/^[\da-f-]+$/i.test(value));
  }
  const mayBeChosen = name.certain || (name.kind === "token" && /^[\w.+/=-]+$/.test(value));
  return looksRandom(value) || (link !== "adjacent" && mayBeChosen && looksGenerated(value));
}

/** Whether the place is so much like configuration that even a dictionary word must be the secret itself. */
function takesPlainWord(value: string, word: string, alone: boolean, field: Field): boolean {
  const { name, label, before, link, separator } = field;
  const inConnectionString = name.kind === "password" && separator === "=" && /; ?$/.test(before);
  if (!(name.certain || inConnectionString) || link === "prose" || link === "adjacent") return false;
  if (namesVariable(value)) return false;
  if (link === "option") return !/^[A-Z_]+$|^(?:option|flag|argument|parameter|switch|instead|when)s?$/.test(value);
  if (/(?<!=)>$|value/.test(separator)) return true;

  const isCode = /^(?:self|this)\./.test(label) || /(?:\(|, |\b(?:const|let|var) )$/.test(before);
  if (separator === "=") return label === label.toUpperCase() || !(isCode || /[,)]$/.test(word));
  const isVariable = /^[a-z]+(?:_[a-z]+|[A-Z][a-z]+)+$|^pwd?$/.test(value) && separator.includes("=");
  if (isCode || isVariable || !alone || value !== word) return false;
  return STARTS_LINE.test(before) || (name.kind === "password" && before.trim().split(/\s+/).length <= 4);
}
