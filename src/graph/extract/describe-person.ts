import { STOP_WORDS } from "../../text/stop-words.ts";
import { MONTHS } from "../language/words.ts";
import type { PageDetails } from "../records.ts";

const VENTURE = /\b(?:venture|vc|angel|portfolio|invest\w+|seed[- ]stage|deal flow)\b/gi;
const INTRODUCTION =
  /\b(?:I['’]m|I am|[Mm]y name is) (\p{Lu}\p{Ll}+)|^(\p{Lu}\p{Ll}+)(?:['’]s (?:an?|the|our|in|on)| is| has| joined| works| to) /u;
const OWN_HANDLE =
  /^[^.]{0,40}\((@[\w.-]+)\)|\b(?:I['’]m|I am|[Ff]ind me (?:as|at)|[Ss]lack:?|[Gg]it[Hh]ub:?) (@\w[\w.-]*\w)/;
const GONE = "former|ex-(?:staff|employees?)|alumni|leavers?|left|departed|retired|offboarded";
const FILED_AS_GONE = new RegExp(`(?:^|/)(?:${GONE})(?:[-_ ]\\w+)?/`, "i");
const MARKED_AS_GONE = new RegExp(
  `^status: (?:${GONE})\\b|^(?:left|last day): .*\\d|[(\\[](?:${GONE})\\b[^)\\]]*[)\\]]$`,
  "i",
);
const LEFT =
  /^(?:\w+: )?(?:\p{Lu}\S* ){0,3}(?:has )?(?:[Ll]eft|[Rr]etired|[Rr]esigned)(?: from)?(?: (?:us|the (?:company|business|firm))\b| (?=(?:in|on|at|last) )|(?=\.)| (\p{Lu}[\p{L}\d]*(?: \p{Lu}[\p{L}\d]*)*))/u;
const NO_LONGER_HERE = /\bno longer (?:works? here|with (?:us|the company))\b/i;
const CARRIES_ON = /\b(?:now|(?:re)?join\w*|currently|these days|came back|returned|since)\b/i;

interface Profile {
  name: string;
  path: string;
  fields: readonly string[];
  /** The first sentence, and the first paragraphs. */
  lead: string;
  opening: string;
}

/** What the top of a person's page says of them. */
export function describePerson(profile: Profile): Pick<PageDetails, "calling" | "nicknames" | "left"> {
  const { lead, opening } = profile;
  const nicknames = [INTRODUCTION, OWN_HANDLE]
    .flatMap((pattern) => pattern.exec(opening)?.slice(1).filter(Boolean) ?? [])
    .filter((word) => !STOP_WORDS.has(word.toLowerCase()));
  return { calling: callingOf(lead, opening), nicknames, left: departureOf(profile) };
}

function departureOf({ name, path, fields, lead, opening }: Profile): string | undefined {
  const marks = [name, ...fields.filter((field) => /^(?:status|left|last day): /i.test(field))];
  if (FILED_AS_GONE.test(path) || marks.some((mark) => MARKED_AS_GONE.test(mark)) || NO_LONGER_HERE.test(lead))
    return "";
  const [said, place = ""] = LEFT.exec(lead) ?? [];
  // "Left Acme in 2019 and now leads Ops" is how someone arrived.
  if (!said || (place && CARRIES_ON.test(opening))) return undefined;
  return MONTHS.includes(place.toLowerCase()) ? "" : place;
}

/** Investors and advisors name the companies that they deal with without saying each time how. */
function callingOf(lead: string, opening: string): string | undefined {
  if (/\b(?:advis[oe]r|advisory|advises|consultant)\b/i.test(lead)) return "advises";
  const soundsLikeInvestor =
    /\b(?:investor|venture capitalist)\b/i.test(lead) ||
    (/\b(?:partner|principal)\b/i.test(lead) && (opening.match(VENTURE)?.length ?? 0) > 0);
  return soundsLikeInvestor ? "invested_in" : undefined;
}
