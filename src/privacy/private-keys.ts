import { matchAt, skip } from "./scan.ts";
import type { Secret } from "./secret.ts";

const BEGIN = /----[- ]BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?[- ]----|Private-Lines: \d+/g;
const END = /----[- ]END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?[- ]----/y;
const NEXT_BOUNDARY = /----[- ](?:BEGIN|END) /g;
const KEY_MATERIAL = /[A-Za-z0-9+/]{32}|^(?:\s|\\[nr]){0,40}[A-Za-z0-9+/=]{4}[\w+/=.]*(?:\s|\\[nr]){0,40}$/;

/** What may separate a key's lines: indentation, escaped line breaks, string joins, quoting and comment signs. */
const GAP = /(?:[\s"'`,>#*]|\\{1,2}[nr]|\\|[+.](?=\s)|\/\/(?=\s)){1,200}/y;
const ARMOUR_HEADER = /(?:Proc-Type|DEK-Info|Version|Comment|Charset): [^\r\n\\]{0,200}/y;
const FULL_LINE = /[A-Za-z0-9+/=]{20}[A-Za-z0-9+/=]*/y;
const LAST_LINE = /(?:\r?\n[ \t]{0,40}|\\n)(?=[A-Za-z]{0,19}[0-9+/=])[A-Za-z0-9+/=]{1,19}(?=[\r\n"'\\]|$)/y;

/** Longer than any real key, so that a stray END far below cannot take a whole document with it. */
const MAX_KEY_LENGTH = 32_000;

/** Finds PEM, OpenSSH, PGP and PuTTY private keys. A header that is only being talked about is left alone. */
export function findPrivateKeys(text: string): Secret[] {
  // Far quicker than the pattern, which stumbles over every line of dashes.
  if (!text.includes("PRIVATE KEY") && !text.includes("Private-Lines")) return [];
  const secrets: Secret[] = [];
  let position = 0;
  for (let hit = matchAt(BEGIN, text, 0); hit; hit = matchAt(BEGIN, text, position)) {
    const bodyStart = hit.index + hit[0].length;
    const hasEndLine = hit[0].startsWith("-");
    position = (hasEndLine ? endOfWholeKey(text, bodyStart) : undefined) ?? endOfCutKey(text, bodyStart);
    if (position > bodyStart) secrets.push({ start: hit.index, end: position, kind: "private-key" });
  }
  return secrets;
}

function endOfWholeKey(text: string, bodyStart: number): number | undefined {
  const boundary = matchAt(NEXT_BOUNDARY, text, bodyStart)?.index;
  if (boundary === undefined || boundary - bodyStart > MAX_KEY_LENGTH) return undefined;
  const end = skip(END, text, boundary);
  return end > boundary && KEY_MATERIAL.test(text.slice(bodyStart, boundary)) ? end : undefined;
}

function endOfCutKey(text: string, bodyStart: number): number {
  let position = bodyStart;
  for (let headers = 0; headers < 5; headers++) position = skip(ARMOUR_HEADER, text, skip(GAP, text, position));

  let end = bodyStart;
  while (matchAt(FULL_LINE, text, position)) {
    end = FULL_LINE.lastIndex;
    position = skip(GAP, text, end);
  }
  return end === bodyStart ? end : skip(END, text, skip(LAST_LINE, text, end));
}
