import { matchAt } from "./scan.ts";
import type { Secret } from "./secret.ts";
import { isOrdinaryWord, isPlaceholder, looksGenerated, looksRandom } from "./secret-values.ts";

/** A secret known by its position. Each pattern runs right after its cue, and ends with the secret as group 1. */
interface Rule {
  kind: string;
  cue: RegExp;
  pattern: RegExp;
  accepts: (value: string) => boolean;
}

const isChosen = (value: string): boolean => !isOrdinaryWord(value) && !/^pass(?:word|wd)?$|^pwd?$/i.test(value);

const RULES: readonly Rule[] = [
  {
    kind: "password",
    cue: /:\/\//,
    pattern: /[^\s:/?#[\]"'<>]{0,100}:(?!\d{1,5}[/?#,])([^\s/"<>]{1,256}|[\w+/=]{1,100})(?=@[\w[$<{])/y,
    accepts: isChosen,
  },
  { kind: "token", cue: /:\/\//, pattern: /([\w-]{20,200})(?=@\w)/y, accepts: looksRandom },
  {
    kind: "webhook",
    cue: /:\/\//,
    pattern:
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|[\w-]{1,63}\.webhook\.office\.com\/webhookb2)\/([\w/@-]{20}[\w/@-]*)/y,
    accepts: (value) => /\d/.test(value),
  },
  {
    kind: "token",
    cue: /[Bb]earer |BEARER /,
    pattern: /([\w.~+/-]{7}[\w.~+/-]*[\w+/-]=*)/y,
    accepts: (value) => looksGenerated(value) || looksRandom(value),
  },
  { kind: "password", cue: /Basic /, pattern: /([A-Za-z0-9+/]{8}[A-Za-z0-9+/]*=*)/y, accepts: isEncodedLogin },
  {
    kind: "password",
    cue: / -[uU]| --(?:proxy-)?user/,
    // Other commands take "-u user:group", so the line, or one that it continues, must call curl.
    pattern:
      /[ =]?["']?[^\s:"']{0,100}:(?<=\bcurl\b(?:[^\n|;]|\\\r?\n){1,400})((?<="[^\s"]{0,101})[^"\r\n]{1,256}|(?<='[^\s']{0,101})[^'\r\n]{1,256}|[^\s"'`]{1,256})/y,
    accepts: isChosen,
  },
  {
    kind: "password",
    cue: / -p/,
    pattern:
      /(?:(?<=\b(?:mysql|mariadb)[^\n|;&]{1,200})|(?<=\b(?:sshpass|(?:docker|podman|az) login[^\n|;&]{0,200}) -p) )["']?([^\s"'`]{1,256})/y,
    accepts: isChosen,
  },
];

const RULES_WITH_STICKY_CUES = RULES.map((rule) => ({ ...rule, cue: new RegExp(rule.cue, "y") }));
const ANY_CUE = new RegExp([...new Set(RULES.map((rule) => rule.cue.source))].join("|"), "g");

/** Finds credentials in URLs, after an HTTP authentication scheme, and in the short options of common commands. */
export function findLogins(text: string): Secret[] {
  const secrets: Secret[] = [];
  let position = 0;
  for (let hit = matchAt(ANY_CUE, text, 0); hit; hit = matchAt(ANY_CUE, text, position)) {
    position = hit.index + hit[0].length;
    for (const { kind, cue, pattern, accepts } of RULES_WITH_STICKY_CUES) {
      const value = matchAt(cue, text, hit.index) && matchAt(pattern, text, position)?.[1];
      if (!value || isPlaceholder(value) || !accepts(value)) continue;
      position = pattern.lastIndex;
      secrets.push({ start: position - value.length, end: position, kind });
      break;
    }
  }
  return secrets;
}

function isEncodedLogin(value: string): boolean {
  return /^[!-9;-~]+:[ -~]*$/.test(Buffer.from(value, "base64").toString("latin1")) && /.[A-Z0-9]/.test(value);
}
