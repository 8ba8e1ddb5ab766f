import type { Status } from "../facts.ts";

/** In the order of a record's life, so that of several listed the furthest counts. */
const WORDS: [Status, string][] = [
  ["draft", "(?:pre-?)?draft(?:ed|ing)?|wip|work in progress|idea(?:tion)?|pre-?discussion|brainstorming"],
  [
    "proposed",
    `propos(?:ed|al)|pending|(?:under|in|for|awaiting|needs|ready for) (?:review|discussion|consideration|approval|comments?)|
     review(?:ing)?|discussion|discussing|last call|final comment period|provisional|submitted|open|candidate|undecided|
     (?:active|scheduled for) review|returned for revision|in progress|rfc|request for comments|voting|experimental|tentative`,
  ],
  ["deferred", "deferred|postponed|on hold|paused|parked|stagnant|stalled|dormant|shelved|suspended|tabled"],
  [
    "accepted",
    `accepted|approved|adopted|agreed|decided|final(?:i[sz]ed)?|active|implement(?:ed|able|ing)|done|complete[d]?|ratified|
     living|published|committed|merged|stable|released|deployed|shipped|in (?:force|effect|use)|effective|current|amended|
     recommended|ready for release|confirmed|endorsed|enacted|valid|needs (?:revision|update)|(?:partly|partially) (?:super[sc]eded|replaced|implemented)|
     (?:super[sc]eded|replaced) (?:in part|partly|partially)`,
  ],
  [
    "rejected",
    "rejected|declined|refused|denied|not (?:accepted|approved|adopted|planned)|won'?t (?:do|fix|implement)",
  ],
  ["withdrawn", "withdrawn|abandoned|retracted|cancell?ed|dropped|discarded|discontinued|dead"],
  [
    "deprecated",
    `deprecated|obsoleted?|retired|archived|outdated|historic(?:al)?|revoked|rescinded|reverted|inactive|expired|
     no longer (?:valid|relevant|applicable|applies|in (?:force|effect|use))`,
  ],
  ["superseded", "super[sc]ed+ed|super[sc]eeded|replaced|obsoleted by"],
];

const PATTERNS = WORDS.map(([status, words]) => ({
  status,
  pattern: new RegExp(`^(?:${words.replace(/\s*\n\s*/g, "")})\\b`, "i"),
}));
/** Dates, check marks and "This record was", which may stand before the word. */
const LEAD_IN =
  /^(?:\[x\]|:[\w +-]{1,30}:(?!\S)|\d(?:st|nd|rd|th)\b|[^\p{L}]|(?:conditionally|provisionally|formally|unanimously|fully)\b|(?:th(?:is|e) \w+|it) (?:is|was|has been) (?:now |currently )?|(?:status|state)\b|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?=\d))*/iu;

/** The status that a text opens with. The longest wording wins: "superseded in part" leaves a record accepted. */
export function commonStatus(recorded: string): Status {
  const text = recorded
    .slice(0, 200)
    .replace(/[_-](?=[a-z])/gi, " ")
    .replace(LEAD_IN, "")
    .replace(/^pre /i, "pre");
  const matches = PATTERNS.map(({ status, pattern }) => ({ status, length: pattern.exec(text)?.[0].length ?? 0 }));
  const longest = matches.reduce((best, match) => (match.length > best.length ? match : best));
  return longest.length > 0 ? longest.status : "unknown";
}

/** "Superseded by: n/a", left over from a template. */
const UNFILLED = /^[\p{L} ]{1,30}:\s*(?:n\/?a|none|no|nothing|null|false|tb[dc])?[\s.—–-]*$/iu;
/** Where one step of a history ends: at an arrow, before a date, or before "accepted on…". */
const NEXT_STEP =
  /\s*(?:→|->|=>)\s*|(?<=^\d{4}-.*\p{L}) (?=\d{4}-\d\d-\d\d:? \p{L})|[,;] (?:and |then )?(?=\p{L}+ed on )/u;
/** Further down, a sentence that happens to open with "Rejected alternatives" is no status. */
const STANDS_ALONE = /^(?:\P{L}|x\])*[\p{L}-]+(?: review)?(?:\P{L}*$| on | ?[(:–—-])/iu;

/** Of a list of statuses, such as a history, the one that stands: the last by date, else the furthest in a record's life. */
export function latestStatus<Entry extends { text: string }>(entries: readonly Entry[]): Entry | undefined {
  const steps = entries
    .filter(({ text }) => !/^(?:\[ \]|☐)/.test(text))
    .flatMap((entry) => entry.text.split(NEXT_STEP).map((text) => ({ ...entry, text })))
    .filter(({ text }, index) => index === 0 || (STANDS_ALONE.test(text) && !UNFILLED.test(text)));
  const known = steps
    .map((step) => ({ step, day: /\b\d{4}-\d\d-\d\d\b/.exec(step.text)?.[0], status: commonStatus(step.text) }))
    .filter(({ status }) => status !== "unknown");
  const isDated = known.every(({ day }) => day);
  const stage = (status: Status): number => WORDS.findIndex(([candidate]) => candidate === status);
  known.sort((a, b) => (isDated ? (b.day ?? "").localeCompare(a.day ?? "") : 0) || stage(b.status) - stage(a.status));
  return known[0]?.step ?? steps[0];
}

/** A template lists the choices where a record states one. */
export function listsChoices(recorded: string): boolean {
  const choices = recorded.split(/[|/,]|\bor\b/).map(commonStatus);
  return new Set(choices.filter((status) => status !== "unknown")).size >= 3;
}
