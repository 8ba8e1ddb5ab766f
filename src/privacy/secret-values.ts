import { MARKER_START } from "./secret.ts";

/** The start of a value says enough, and judging only that much keeps the work for each value bounded. */
export const JUDGED_LENGTH = 200;

const TEMPLATE =
  /^(?:\$[{(]|\$[A-Z_][A-Z_0-9]*(?![a-z])\b|\$[a-z_][A-Za-z_:]*$|[#%]\{|%\(|%\w+%$|%s$|\{[{%]|<[^>]*>|\{[\w. ]*\}|\[[^\]]*\]$|&lt;)/;
const STAND_IN =
  /^(?:your|some|insert|enter|replace|example|dummy|fake|sample)[_ -][a-z_ -]*$|^your[a-z]*$|[_ -]here$|^(?:redacted|placeholder)$/i;
const MASK = /^[\p{P}\p{S}\sxX]*$|\*{3}|•{3}|[xX]{8}|(?:\.{3}|…)$/u;

/** Whether a value only shows where a secret would go: `${SECRET}`, `<your-key>`, `****`, or our own marker. */
export function isPlaceholder(value: string): boolean {
  const head = value.slice(0, JUDGED_LENGTH);
  return head.startsWith(MARKER_START) || TEMPLATE.test(head) || STAND_IN.test(head) || MASK.test(head);
}

const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

const ORDINARY_WORDS = wordSet(`
  str string text bytes int integer number bool boolean float object any unknown varchar char secretstr uuid list dict
  true false yes no on off none null nil undefined empty blank unset default auto n/a tbd todo required optional
  enabled disabled hidden masked encrypted hashed expired invalid incorrect wrong missing changed unchanged reset
  same see ask below above value input env prompt stdin inherit include omit same-origin read write await new
  bearer key token description example type name rotated generated provided 1password bitwarden lastpass keepass vault`);

const FUNCTION_WORDS = wordSet(`
  a an the is are was be must should can may will not no of to in on for from with without by at as or and if it
  you your our this that see ask use least do does has have please required invalid`);

/** Types, states and instructions: the words that documentation puts where a secret would stand. */
export function isOrdinaryWord(value: string): boolean {
  return ORDINARY_WORDS.has(value.toLowerCase()) || FUNCTION_WORDS.has(value.toLowerCase());
}

export function isSentence(value: string): boolean {
  const words = value.slice(0, JUDGED_LENGTH).toLowerCase().split(" ");
  if (words.length === 1 || words.some((word) => /[a-z]\d/.test(word))) return false;
  return words.some((word) => FUNCTION_WORDS.has(word) || /^(?:password|token|key)/.test(word));
}

const LOCATION =
  /^(?:[a-z][a-z0-9+]*:\/\/|arn:|~\/|\.{1,2}\/|[A-Z]:\\|\/[a-z._-]+(?:\/|$)|[a-z_-]+(?:\/[a-z._-]+)+$|\[[^\]]*\]\()|^[\w./-]+\.(?:json|pem|key|txt|ya?ml|env|md|html?|p12|crt)$/;
const PUBLIC_VALUE =
  /^(?:ssh-(?:rsa|ed25519|dss)|ecdsa-sha2|pk_(?:live|test)_|sha\d+[:=-]|\$(?:2[aby]|argon2\w*|[156])\$|-----)/i;

/** A path, an address, a hash or a public key: it may lead to a secret, but is not one. */
export function isPointer(value: string): boolean {
  const head = value.slice(0, JUDGED_LENGTH);
  return LOCATION.test(head) || PUBLIC_VALUE.test(head);
}

const CALL_OR_INDEX = /^[&*!@]?[A-Za-z_][\w.:>-]*(?:[([](?:$|[\w.,=*:-]*(?:["'([]|[)\]]+(?:$|[.;,[])|$))|<[A-Z]|<str)/;
const MEMBER = /^[A-Za-z_]+\d{0,2}(?:(?:\??\.|::|->)[A-Za-z_]+\d{0,2})+!?$|^(?:self|this)\./;

/** `get_token()`, `config["key"]`, `settings.password`. */
export function isExpression(value: string): boolean {
  const head = value.slice(0, JUDGED_LENGTH);
  return CALL_OR_INDEX.test(head) || MEMBER.test(head) || /^(?:[([{]|!\w+$|[&*][a-z_-]+$)/.test(head);
}

const TECHNICAL_TERM =
  /^(?:(?:sha|aes|rsa|md|utf|base|hs|rs|es|ed|wpa|pbkdf|argon|oauth|fido|iso|rfc|pep|tls|x|v|u?int)-?\d+[a-z]{0,2}(?:[-.]\w+)*|\d+\+?(?:-\d+)?-?(?:char|bit|byte|digit|day|hour|min|month|year)[a-z-]*|[\w.+-]+@[\w-]+\.[a-z.]{2,10})$/i;

/** Not something a sentence would contain: letters mixed with digits or symbols, as in a password a person chose. */
export function looksGenerated(value: string): boolean {
  const head = value.slice(0, JUDGED_LENGTH);
  if (head.length < 6 || /\s/.test(head) || !/\p{L}/u.test(head) || TECHNICAL_TERM.test(head)) return false;
  return /\d|\p{L}[!@#$%^&]+\p{L}/u.test(head);
}

/** Made by a machine: long, and switching often between digits, lower case and upper case. */
export function looksRandom(value: string): boolean {
  const head = value.slice(0, JUDGED_LENGTH);
  if (head.length < 16 || !/^[\w+/=.~%:-]+$/.test(head)) return false;
  const switches = head.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z](?![a-z]{2}))/g)?.length ?? 0;
  return switches >= Math.max(3, head.length / 10);
}
