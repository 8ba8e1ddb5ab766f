import { splitSentences } from "../../text/sentences.ts";
import { queryTermsOf } from "../../text/terms.ts";
import type { DecisionRecord } from "../log/model.ts";
import { withoutNumber } from "../log/resolver.ts";
import type { Collision } from "./collision.ts";

const SUCCESSION = /\b(?:successor|super[sc]ed\w+|takes? over from|takes? the place of|next generation)\b/i;
const REPLACING =
  /\b(?:replac\w+|migrat\w+|switch\w* (?:\w+ )?(?:from|to)|mov\w+ (?:\w+ ){0,4}from .* to|in place of|in favou?r of|swap\w*)\b/i;
const RETIRING = /\b(?:retire[ds]?|retiring|phased? out|sunset\w*|deprecat\w+|obsolete)\b/i;
const OFFERING = /\b(?:new|introduce|define|adopt|single|unified)\b/i;
const UNDOING =
  /\b(?:again|back to|bring back|go back|revert\w*|revers\w+|undo|restore|reinstate|re-?(?:allow|enable|introduce)|roll back)\b/i;
const NEGATING =
  /\b(?:not|never|no|stop\w*|remov\w+|drop\w*|ban\w{0,4}|forbid\w*|prohibit\w*|disallow\w*|disabl\w+|abandon\w*|avoid|abolish\w*|deprecat\w+|eliminat\w+|reject|cease)\b|n't\b/i;
const DESCRIBING =
  /\b(?:today|currently|at present|right now|there is|there are|has no|have no|does not|doesn't|cannot)\b/i;
const CHOOSING = /^(?:we|chosen option)\b|\b(?:is|was) chosen\b/i;
const LEAVING = /\b(?:instead of|rather than|retir\w+|phas\w+ out|mov(?:e|ing)|drop\w*|away from)\b/i;
const QUALIFYING =
  /\d|\b(?:instead|rather|only|also|too|both|besides|alongside|except|optional\w*|allow\w*|may|more|less|fewer|longer|shorter|raise|lower|increase|reduce|change)\b/i;
const WORDS_NEGATED = 5;
/** The share of a proposal's words that a record's title and decision must hold for it to say the same thing. */
const SAME_WORDS = 0.55;

export interface Reading {
  relation: Collision["relation"];
  /** The wording that decided it, when some did. */
  cue?: string;
}

/** How a proposal stands to a record on the same subject, from how each is worded. */
export function relationTo(record: DecisionRecord, proposal: string): Reading {
  const title = withoutNumber(record.title.text);
  const decision = splitSentences(record.summary?.text ?? "")[0] ?? "";
  const subject = new Set(queryTermsOf(title));
  const said = new Set(queryTermsOf(`${title} ${record.summary?.text ?? ""}`));
  const demands = splitSentences(proposal).filter((sentence) => !DESCRIBING.test(sentence));
  const negation = demands.map((sentence) => negationOf(sentence, record.inForce ? said : subject)).find(Boolean);
  const recordNegates = NEGATING.test(title) || negationOf(decision, subject) !== undefined;
  const terms = queryTermsOf(proposal);
  const sameWords = terms.filter((term) => said.has(term)).length / terms.length >= SAME_WORDS;

  const succession = SUCCESSION.exec(proposal)?.[0];
  const replacing = REPLACING.exec(proposal);
  const replacesIt = replacing !== null && !(sameWords && REPLACING.test(`${title} ${decision}`));
  if (!record.inForce && record.standing !== "unknown") {
    // Many a turned-down idea was itself to replace something, so only aiming at the record's own subject counts.
    const aim = /\b(?:replace|supersede|successor to) ((?:\S+ ?){1,4})/i.exec(proposal)?.[1] ?? "";
    const aimsAtIt =
      aim.includes(record.id) ||
      (replacesIt &&
        !recordNegates &&
        mentions(aim, subject) &&
        !REPLACING.test(decision) &&
        ["draft", "proposed"].includes(record.standing));
    if (aimsAtIt) return { relation: "replaces", cue: succession ?? replacing?.[0] };
    return negation && !recordNegates ? { relation: "contradicts", cue: negation } : { relation: "repeats" };
  }
  const undoing = UNDOING.exec(proposal)?.[0];
  const retiring = OFFERING.test(proposal) && !sameWords ? RETIRING.exec(proposal)?.[0] : undefined;
  if (succession) return { relation: "replaces", cue: succession };
  if (undoing && !UNDOING.test(`${title} ${decision}`)) return { relation: "contradicts", cue: undoing };
  if (replacesIt || retiring) return { relation: "replaces", cue: retiring ?? replacing?.[0] };
  const choice = recordNegates ? undefined : stanceOnChoice(title, decision, said, proposal);
  if (choice) return choice;
  if (negation && !recordNegates) return { relation: "contradicts", cue: negation };
  const agreesInSign = !recordNegates || NEGATING.test(proposal);
  const keeps = /\b(?:keep|continue|stay with|stick with)\b/i.test(proposal) && !negation;
  const restatesTitle =
    subject.size > 1 &&
    [...subject].every((term) => terms.includes(term)) &&
    !/\b(?:instead|rather than|only|optional)\b/i.test(proposal);
  return { relation: agreesInSign && (sameWords || keeps || restatesTitle) ? "repeats" : "contradicts" };
}

/** Many a record picks a named thing. A proposal may pick the same in other words, or leave it for another. */
function stanceOnChoice(
  title: string,
  decision: string,
  said: ReadonlySet<string>,
  proposal: string,
): Reading | undefined {
  const inTitle = queryTermsOf(title);
  const chosen = CHOOSING.test(decision) ? namesIn(decision).filter((name) => inTitle.includes(name)) : [];
  // A sentence that opens with the name asks something of the thing, and does not pick it.
  const named = namesIn(proposal);
  if (chosen.length === 0 || !chosen.every((name) => named.includes(name))) return undefined;
  const leaving = LEAVING.exec(proposal)?.[0];
  if (named.some((name) => !said.has(name))) return leaving ? { relation: "replaces", cue: leaving } : undefined;
  return leaving || NEGATING.test(proposal) || QUALIFYING.test(proposal) ? undefined : { relation: "repeats" };
}

/** The words that are capitalised inside a sentence. */
function namesIn(text: string): string[] {
  return queryTermsOf(text.match(/(?<=[\p{L},:] ["“]?)\p{Lu}[\p{L}\p{N}]+/gu)?.join(" ") ?? "");
}

function mentions(text: string, terms: ReadonlySet<string>): boolean {
  return queryTermsOf(text).some((term) => terms.has(term));
}

/** A negating word that bears on one of these terms. */
function negationOf(sentence: string, terms: ReadonlySet<string>): string | undefined {
  const found = NEGATING.exec(sentence);
  if (!found) return undefined;
  const [clause = ""] = sentence.slice(found.index + found[0].length).split(/[,;:]/);
  const isPassive =
    /\b(?:should|must|shall|will) (?:be )?$/.test(sentence.slice(0, found.index)) &&
    mentions(sentence.slice(0, found.index), terms);
  return isPassive || mentions(clause.trim().split(" ").slice(0, WORDS_NEGATED).join(" "), terms)
    ? found[0]
    : undefined;
}
