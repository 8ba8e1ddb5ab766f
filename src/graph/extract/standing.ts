import type { Cue } from "../language/lexicon.ts";
import type { Token } from "../language/tokens.ts";
import { AUXILIARIES, CLAUSE_BREAKS, isAdverb, isPastForm, MONTHS } from "../language/words.ts";
import type { Standing } from "../records.ts";

const UNREAL =
  /\b(?:will|'ll|would|might|may|could|should|if|whether|(?:going|supposed|due|meant|about|set|expected|wants?|wanted|hopes?|hoping|plans?|planned|planning|intends?|offered|asked|scheduled|likely) to|consider(?:s|ed|ing)?|thinking|propos\w+|potential|prospective|possible|rumou?red|seeking|looking for|almost|nearly|next|future)\b/;
const ENDED =
  /\b(?:no longer|used to|former(?:ly)?|previous(?:ly)?|prior|originally|ex|once|stopped|ceased|stint|after (?:\w+ ){1,2}(?:years?|months?|decades?)|earlier|until|step(?:ped|s) (?:down|back)|alumn\w+|past|old)\b/;
const DENIED =
  /\b(?:not(?! only| just)|never|neither|nor|declined|refused|passed on|turned down|rather than|instead of)\b/;
const ENDED_AFTER =
  /\b(?:any ?more|any longer|in the past|(?:until|till) (?:\w+ ){0,2}(?:\d{4}|recently|last)|(?:from|between) (?:\w+ )?\d{4} (?:to|and|–) (?:\w+ )?\d{4}|\d{4} ?[-–] ?\d{4})/;
const ASIDE =
  /\b(?:no|see|ask|uses?|unlike|like|wish\w*|roadmap|help\w*|sometimes|occasional\w*|confus\w+|before|replac\w+)\b|\?/;
const DATE = `(\\d{4}-\\d\\d(?:-\\d\\d)?|(?:(?:${MONTHS.join("|")}) )?(?:19|20)\\d\\d)`;
const [SINCE, UNTIL, WHEN] = ["since|from|as of", "until|till|to", "in|on"].map(
  (words) => new RegExp(`\\b(?:${words}) (?:early |late |mid |\\d{1,2} )?${DATE}`),
);
const DATED_ENTRY = /^\d{4}-\d\d(?:-\d\d)?$/;
/** How many tokens before a cue can still qualify it. */
const REACH = 7;

export interface Timing {
  standing: Standing;
  starts?: string;
  ends?: string;
}

/** Whether and when a cue's relation holds. Undefined when it is only planned, wished for or supposed. */
export function timingOf(tokens: readonly Token[], cue: Cue, change?: "begins" | "ends"): Timing | undefined {
  const leading = clauseBefore(tokens, cue.start);
  const before = leading.map(({ word }) => word || "_").join(" ");
  const stop = tokens.findIndex((token, at) => at >= cue.end && CLAUSE_BREAKS.has(token.word));
  const after = tokens
    .slice(cue.end, stop < 0 ? undefined : stop)
    .map(({ word }) => word || "_")
    .join(" ");
  if (UNREAL.test(before)) return undefined;

  const entry = DATED_ENTRY.exec(tokens[0]?.word ?? "")?.[0];
  const when = dateIn(after, WHEN) ?? entry;
  const [starts, ends] = [dateIn(after, SINCE), dateIn(after, UNTIL)];
  const negated = DENIED.test(before) && !/^without\b|\bwithout$/.test(tokens[cue.end - 1]?.word ?? "");
  if (change === "ends") return negated ? undefined : { standing: "ended", ends: when };
  const past = inPastTense(tokens, cue, leading);
  const endedAfter = ENDED_AFTER.test(after) || (past && /\b(?:until|till|before)\b/.test(after) && !change);
  if (ENDED.test(before) || endedAfter) return { standing: "ended", starts, ends };
  if (negated || /^(?:no|neither)\b/.test(after)) return { standing: "denied" };
  if (change === "begins") return { standing: "current", starts: when };
  return { standing: past && !/\bsince\b/.test(after) ? "past" : "current", starts: starts ?? when };
}

/** Whether the clause around a token speaks plainly of the present. */
export function isPlainAt(tokens: readonly Token[], at: number): boolean {
  const breaks = (token: Token): boolean => token.word === ";" || token.word === "but";
  const end = tokens.findIndex((token, index) => index > at && breaks(token));
  const words = tokens
    .slice(tokens.slice(0, at).findLastIndex(breaks) + 1, end < 0 ? undefined : end)
    .map(({ word }) => word);
  const clause = words.join(" ");
  return (
    !words.some((word) => isPastForm(word) || word === "had") &&
    ![UNREAL, ENDED, DENIED, ASIDE].some((pattern) => pattern.test(clause))
  );
}

function clauseBefore(tokens: readonly Token[], start: number): Token[] {
  let from = start;
  for (; from > 0 && start - from < REACH; from--) {
    const word = tokens[from - 1]?.word ?? "";
    // "used to own and run" carries over the "and"; "left Acme and runs" does not.
    const joinsVerbs =
      word === "and" && from === start && !tokens[from - 2]?.names && !tokens[start]?.word.endsWith("s");
    if (CLAUSE_BREAKS.has(word) || /^[,:(|—–]$|^now$/.test(word) || (word === "and" && !joinsVerbs)) break;
  }
  return tokens.slice(from, start);
}

function inPastTense(tokens: readonly Token[], cue: Cue, leading: readonly Token[]): boolean {
  const words = leading.map(({ word }) => word);
  if (words.some((word) => word === "was" || word === "were" || word === "had" || word === "spent")) return true;
  const helper = words.findLast((word) => !isAdverb(word)) ?? "";
  if (AUXILIARIES.has(helper) || helper === "'s") return false;
  if (cue.readings.every(({ form }) => form !== "verb")) {
    const verb = words.find((word) => AUXILIARIES.has(word) || isPastForm(word)) ?? "";
    return (
      isPastForm(verb) && !/^(?:joined|became|promoted|hired|named|appointed|based|seasoned|experienced)$/.test(verb)
    );
  }
  // "Owned by Ops" and "built on Kafka" are participles that describe the present.
  const isParticiple =
    tokens.slice(cue.start + 1, cue.end + 3).some(({ word }) => word === "by") ||
    /^(?:built|hosted|made)$/.test(tokens[cue.start]?.word ?? "");
  return isPastForm(tokens[cue.start]?.word ?? "") && !isParticiple;
}

/** As precise as it was written: YYYY, YYYY-MM or YYYY-MM-DD. */
function dateIn(text: string, pattern: RegExp | undefined): string | undefined {
  const [first, year] = pattern?.exec(text)?.[1]?.split(" ") ?? [];
  return first && year ? `${year}-${String(MONTHS.indexOf(first) + 1).padStart(2, "0")}` : first;
}
