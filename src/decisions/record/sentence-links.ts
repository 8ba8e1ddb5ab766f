import type { Declaration, Reference, Relation } from "../facts.ts";
import { MARK, type Marked, numberIn, referencesIn, unmark } from "./references.ts";

export type Stated = Pick<Declaration, "type" | "by" | "other">;

/** Where a sentence stands, which decides what a missing subject means. */
export type Setting = "status" | "notice" | "body";

const pattern = (source: string): RegExp => new RegExp(source.replaceAll("§", MARK), "iu");

const PARTLY = /\b(?:part(?:ial)?ly|in part|largely|mostly)\b/i;
const ADVERBS = "(?:(?:now|since|hereby|also|later|thus|therefore|then|in part|\\w+ly) )*";
const PASSIVE = pattern(
  `\\b(super[sc]ee?d+ed|replaced|obsoleted|made obsolete|deprecated|amended|updated|clarified|modified|extended)` +
    `(?: (?:in part|part(?:ial)?ly|entirely|in full)| (?:on|in|as of) [\\w ,/-]{4,20}?| \\([^()]{1,25}\\))?[ ,-]+(?:by|with|in favou?r of)\\b:? ?`,
);
const ACTIVE = pattern(
  "\\b(super[sc]ee?d(?:es?|ing)|replaces?|obsoletes|deprecates|amends|updates|clarifies|modifies|extends)\\b(?: and \\w+s\\b)?:? ?",
);
const ITSELF =
  "(?:(?:this|the (?:current|present)) (?:\\w+ )?(?:decision|record|document|proposal|spec|specification|standard|policy|one|m?adr|rf[cd]|[a-z]?dr|[a-z]{1,3}[ei]p))";
const IS_ITSELF = pattern(
  `(?:^|[,:;(—–] ?|\\b(?:and|but|so) )(?:${ITSELF}|it|this)(?: (?:is|was|has been) (?:\\w+ly )?\\w+,? and)?$`,
);
const OPENS_WITH_ITSELF = pattern(`^${ITSELF}\\b`);
const A_REFERENCE = pattern("§");
const AUXILIARY = pattern(`\\s*\\b${ADVERBS}(?:(?:is|are|was|were|has|have|had|been|being|will|be|got) ${ADVERBS})*$`);
const NO_SUBJECT =
  /^\P{L}*(?:(?:note|warning|important|attention|caution|update|status|accepted|approved|deprecated|obsolete|withdrawn|rejected|proposed|draft|superseded|on|and|but)\b\P{L}*)*$/iu;
const UNREAL =
  /\b(?:not|never|no|nor|may|might|could|would|should|can|must|if|unless|when|once|until|whether|to)\b(?: \w+){0,2} ?$|n't (?:\w+ )?$/i;
const WHOLE_OBJECT = pattern(
  '^(?:both |all of )?(?:the )?(?:(?:earlier|previous|original|old|prior|former) )?(?:(?:decisions?|records?|proposals?|ADRs?|RFCs?)(?: (?:made|recorded|described))?(?: (?:in|of|from))?[ :,]*)?[\\s("“[]*$',
);
const WHOLE_SUBJECT = pattern("^\\P{L}*§\\P{L}*$");
const CONDITIONAL = /^\W*(?:if|when|once|unless|should)\b.*\bwill\b/i;
const A_PART =
  /^(?:['’]s\b|[ ,]*\(?(?:option|section|part|clause|rule|item|point|step|§|only|in part|part(?:ial)?ly|for|regarding|with (?:respect|regard)|where|insofar|as far|except)(?!\p{L}))/iu;
/** References that follow one another, each perhaps with its title. */
const LIST = pattern(
  "^§(?:(?: ?\\([^()\\ue000-\\ue0ff]{0,120}\\)|: [^,;.\\ue000-\\ue0ff]{1,80}?)?(?:[ ,&/]|\\band\\b|\\bby\\b)+§)*",
);
/** What is written where a template asks for a successor and there is none. */
const NO_NAME = /^(?:n\/?a|none|nothing|nobody|nil|null|tb[dca]|not applicable|no)\W*(?:$|yet\b|\()/i;
const LONGEST_LEAD = 80;

/** What one sentence declares about its own record. A sentence about two other records declares nothing. */
export function linksInSentence(sentence: string, marked: Marked, setting: Setting): Stated[] {
  const passive = PASSIVE.exec(sentence);
  const active = ACTIVE.exec(sentence);
  const verb = passive && (!active || passive.index <= active.index) ? passive : active;
  if (!verb) return [];
  const before = sentence.slice(Math.max(0, verb.index - 300), verb.index);
  const after = sentence.slice(verb.index + verb[0].length);
  const type = relationOf(verb[1] ?? "");
  const isLoose = /^(?:deprecate|update|clarifie|modifie)/i.test(verb[0]);
  if (UNREAL.test(before) || (verb === passive && CONDITIONAL.test(before)) || (isLoose && setting === "body"))
    return [];

  const subject = before.replace(AUXILIARY, "").trim();
  const unspoken = NO_SUBJECT.test(subject) && !A_REFERENCE.test(subject);
  const itself = IS_ITSELF.test(subject) || (unspoken && setting !== "body");
  const stated = (others: Reference[], by: Stated["by"], whole: boolean): Stated[] => {
    const inPart = !whole || PARTLY.test(before.slice(-40) + verb[0]);
    return others.map((other) => ({ type: type === "supersedes" && inPart ? "supersedes_in_part" : type, by, other }));
  };

  if (verb === passive && OPENS_WITH_ITSELF.test(after)) {
    return stated(referencesIn(subject, marked).slice(-1), "newer", WHOLE_SUBJECT.test(subject));
  }
  const { lead, others, rest } = objectOf(after, marked, itself && setting === "status", verb === passive);
  if (verb === passive) {
    const aboutAPart =
      type === "supersedes" && !A_REFERENCE.test(subject) && (setting !== "body" || /^super/i.test(verb[0]));
    return itself || aboutAPart ? stated(others, "older", itself && !A_PART.test(rest)) : [];
  }
  const whole = WHOLE_OBJECT.test(lead) && !A_PART.test(rest);
  // In the body, "it" and "this" may be anything, and so may what is "replaced" on the way to a reference.
  const isSure = setting !== "body" || (whole && !/\b(?:it|this)$/i.test(subject)) || /^super/i.test(verb[0]);
  // To deprecate something that a record set up is not to replace that record.
  if (/^deprecate/i.test(verb[0]) && !whole) return [];
  return (itself || unspoken) && isSure ? stated(others, "newer", whole) : [];
}

export function relationOf(verb: string): Relation {
  if (/^exten/i.test(verb)) return "extends";
  return /^(?:amend|updat|clarif|modif)/i.test(verb) ? "amends" : "supersedes";
}

function objectOf(
  text: string,
  marked: Marked,
  mayBeBare: boolean,
  mayBeTitle: boolean,
): { lead: string; others: Reference[]; rest: string } {
  const numbers = /^#?\d{1,6}(?:(?:[ ,&]|and)+#?\d{1,6})*(?![\d/-]|\.\d)/.exec(text)?.[0];
  if (numbers && (mayBeBare || /^0\d\d/.test(numbers))) {
    const others = (numbers.match(/\d+/g) ?? []).map((name) => ({ name, number: Number(name) }));
    return { lead: "", others, rest: text.slice(numbers.length) };
  }
  const start = text.search(A_REFERENCE);
  if (start < 0 || start > LONGEST_LEAD) {
    const name = unmark(text, marked).replace(/^["“']|["”'.)]+$/g, "");
    const isTitle =
      mayBeBare &&
      name.length <= 120 &&
      !NO_NAME.test(name) &&
      (/^["“]/.test(text) || (mayBeTitle && /^[\p{Lu}\d]/u.test(text)));
    return { lead: "", others: isTitle ? [{ name, ...numberIn(name) }] : [], rest: "" };
  }
  const list = LIST.exec(text.slice(start))?.[0] ?? "";
  const rest = text.slice(start + list.length);
  const more = /^(?:(?:, ?|,? and | & )\d{1,6}\b(?![-/]| \p{Ll}))+/u.exec(rest)?.[0].match(/\d+/g) ?? [];
  const others = [...referencesIn(list, marked), ...more.map((name) => ({ name, number: Number(name) }))];
  return { lead: text.slice(0, start), others, rest };
}
