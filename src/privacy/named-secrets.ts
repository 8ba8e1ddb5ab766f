import { authorizationAt, blockScalarAt, cookiesAt } from "./compound-values.ts";
import { type Field, valueAt } from "./field-values.ts";
import { lineBefore, matchAt } from "./scan.ts";
import { MARKER_START, type Secret } from "./secret.ts";
import { classifyName, NAME_ENDING } from "./secret-names.ts";

const NAME_END = new RegExp(`${NAME_ENDING}(?![\\w-])`, "gi");

/** The ways of tying a value to a name, tried in order right after the name. */
const LINKS: readonly (readonly [Field["link"], RegExp])[] = [
  // A name that is itself a value: `name: DB_PASSWORD` and then `value: …`, in YAML, JSON or XML.
  ["assignment", /["']?(?:,\s{0,40}|\s{1,40})["']?value["']?(?:=|: ?)/y],
  ["assignment", /["']>(?=[^<\s][^<\n]{0,200}<\/)|(?<=<[\w:.-]{1,60})(?: [^<>\n]{1,80})?>(?=[^<\n]{1,4000}<\/)/y],
  ["assignment", /:?(?:<\/\w{1,6}>){0,2}<\/t[dh]>\s{0,40}<td[^<>]{0,80}>(?:<\w{1,6}>){0,2}(?=[^<\s]{1,200}<\/)/y],
  // Declarations with a type: `password: str = "…"`.
  ["assignment", /\??: ?&?[A-Za-z][\w.[\]]{1,30} = (?=["'])/y],
  [
    "assignment",
    /(?:\\?["']\]?|[*_`\]]{1,3}|<\/\w{1,6}>| \([^()\n]{1,30}\))?[ \t]{0,40}(?::=|=>|\?=|=(?![=~])|:(?!:)|：)(?:(?:\*\*?|__)(?=\s)|<\/\w{1,6}>)?[ \t]{0,40}/y,
  ],
  [
    "option",
    /(?<=(?:^|[\s"'`])--?[\w-]{1,40}|\bENV \w{1,60}| set [\w.]{0,30}_\w{1,30}|\blogin \S{1,60} password) {1,4}(?!-)/y,
  ],
  [
    "prose",
    /[*`]{0,2}(?: (?:for|to|of|on|at)(?: [\w@.'-]{1,40}){1,5}?)? (?:is|was|to|[-–—]|will be)(?: (?:now|still|just|currently|(?:re)?set to|changed to))?:?(?: |\r?\n)|(?: (?:for|to|of)(?: [\w@.'-]{1,40}){1,5}): /iy,
  ],
  ["adjacent", /\*{0,2} (?=["'`]|[A-Za-z]{0,30}[\d!@#$&])/y],
];

/** Finds values that their name gives away, in configuration, code, commands, URLs and sentences. */
export function findNamedSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  let position = 0;
  for (let hit = matchAt(NAME_END, text, 0); hit; hit = matchAt(NAME_END, text, position)) {
    position = hit.index + hit[0].length;
    const field = fieldEndingAt(text, hit.index, position);
    const secret =
      field &&
      (authorizationAt(text, field) ?? cookiesAt(text, field) ?? blockScalarAt(text, field) ?? valueAt(text, field));
    if (!secret) continue;
    secrets.push(secret);
    position = secret.end;
  }
  return secrets;
}

function fieldEndingAt(text: string, nounStart: number, nameEnd: number): Field | undefined {
  const [link, pattern] = LINKS.find(([, candidate]) => matchAt(candidate, text, nameEnd)) ?? [];
  if (!link || !pattern) return undefined;

  let nameStart = nounStart;
  while (nounStart - nameStart < 60 && /[\w.-]/.test(text.charAt(nameStart - 1))) nameStart--;
  const label = text.slice(nameStart, nameEnd);
  const before = lineBefore(text, nameStart);
  if (before.endsWith(MARKER_START)) return undefined;

  // "API key" is a secret's name, though "key" is not.
  const wordBefore = /^key$/i.test(label) ? (/\b\w{1,12} $/.exec(before.slice(-14))?.[0] ?? "") : "";
  const name = classifyName(wordBefore + label);
  const valueStart = pattern.lastIndex;
  return (
    name && {
      name,
      label,
      before: before.slice(0, before.length - wordBefore.length),
      link,
      separator: text.slice(nameEnd, valueStart),
      valueStart,
    }
  );
}
