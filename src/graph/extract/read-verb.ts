import type { Cue, Reading } from "../language/lexicon.ts";
import { isWord } from "../language/tokens.ts";
import {
  ARTICLES,
  AUXILIARIES,
  CLAUSE_BREAKS,
  isAdverb,
  isPastForm,
  POSSESSIVES,
  PREPOSITIONS,
} from "../language/words.ts";
import { plainNamesAfter, plainNamesBefore } from "./plain-names.ts";
import type { Group, Sentence } from "./sentence.ts";
import { timingOf } from "./standing.ts";
import { type Party, type Statement, statementsOf } from "./statement.ts";

const CONFIDENCE = { firm: 0.85, loose: 0.65, hint: 0.35 };
/** The share of confidence that is left when a party had to be assumed. */
const ASSUMED = 0.75;
const REACH = { near: 4, distant: 9 };
const TAKEN_OVER = new Set(["owns", "leads"]);
const CONTRAST = /^(?:not|than|instead|unlike|except|without)$/;

/** What a verb or preposition states about the parties on either side of it. */
export function readVerb(sentence: Sentence, cue: Cue, reading: Reading, cues: readonly Cue[]): Statement[] {
  const before = sentence.word(cue.start - 1);
  const isHint = reading.form === "hint";
  const isNoun = ARTICLES.has(before) || (POSSESSIVES.has(before) && before !== "'s" && before !== "her");
  if (!isHint && isNoun && !reading.type.permanent) return [];
  if (before === "'s" && sentence.word(cue.start) === "own") return [];
  const timing = timingOf(sentence.tokens, cue, reading.change);
  if (!timing) return [];

  const agentAt = isHint ? undefined : agentOfPassive(sentence, cue);
  const others = othersOf(sentence, agentAt ?? cue.end, reading, cues);
  // "Three people report to her: Ana, Ben and Caro."
  const isAnnounced =
    others.last &&
    sentence.word(others.last.end) === ":" &&
    !isHint &&
    (sentence.subjectBefore(cue.start)?.parties.flat() ?? []).every(({ doubtful }) => doubtful);
  const announced = isAnnounced && others.last ? sentence.startingAt(others.last.end + 1) : undefined;
  const doers = announced ? { parties: announced.parties, share: 1 } : doersOf(sentence, cue.start, isHint);
  const confidence = CONFIDENCE[isHint ? "hint" : reading.loose ? "loose" : "firm"] * doers.share * others.share;
  const needs = isHint ? "kinds" : reading.loose || doers.share * others.share < 1 ? "pages" : "names";
  const voiced = { ...reading, inverse: reading.inverse !== (agentAt !== undefined) };
  const stated = statementsOf(voiced, doers.parties, others.parties, { ...timing, confidence, needs });
  if (
    reading.change === "begins" &&
    timing.standing === "current" &&
    !voiced.inverse &&
    TAKEN_OVER.has(reading.type.name)
  ) {
    const ended = { standing: "ended", ends: timing.starts, confidence, needs: "pages" } as const;
    return [...stated, ...statementsOf(reading, predecessorsOf(sentence, cue), others.parties, ended)];
  }
  if (reading.change !== "ends" || !others.last) return stated;

  // "Handed Billing to Ops" and "moved from Sales to Ops" also begin something.
  const lead = sentence.word(others.last.end) === "over" ? 1 : 0;
  const heir = /^(?:to|for)$/.test(sentence.word(others.last.end + lead))
    ? sentence.groupAfter(others.last.end + lead + 1, 1, (word) => ARTICLES.has(word))
    : undefined;
  const begun = { standing: "current", starts: timing.ends, confidence, needs: "pages" } as const;
  if (reading.type.subject.length === 1)
    return [...stated, ...statementsOf(reading, doers.parties, heir?.parties ?? [], begun)];
  return heir || !reading.loose || cue.end - cue.start > 1
    ? [...stated, ...statementsOf(reading, heir?.parties ?? [], others.parties, begun)]
    : [];
}

/** "Took over Billing from Ana". */
function predecessorsOf(sentence: Sentence, cue: Cue): Party[] {
  const group = sentence.groups.find(
    ({ start }) => start > cue.end && start <= cue.end + REACH.near + 2 && sentence.word(start - 1) === "from",
  );
  return group?.parties ?? [];
}

/** Where the agent starts in "founded in 2021 by Ana". */
function agentOfPassive(sentence: Sentence, cue: Cue): number | undefined {
  const verb = sentence.word(cue.start);
  if (!isPastForm(verb) && !/^(?:run|set|read|taken|overseen)$/.test(verb)) return undefined;
  for (let at = cue.end; at < cue.end + 6; at++) {
    const word = sentence.word(at);
    if (word === "by") return at + 1;
    if (CLAUSE_BREAKS.has(word) || (at === cue.end && sentence.startingAt(at))) break;
  }
  return undefined;
}

function doersOf(sentence: Sentence, verbAt: number, isHint: boolean): { parties: Party[]; share: number } {
  let at = verbAt;
  const isHelper = (word: string): boolean =>
    AUXILIARIES.has(word) || isAdverb(word) || /^(?:to|used|stopped|'s)$/.test(word);
  while (at > 0 && isHelper(sentence.word(at - 1))) at--;
  if (sentence.word(at - 1) === "you") return { parties: [], share: 1 };
  const isRelative = /^(?:who|which|that)$/.test(sentence.word(at - 1));
  if (isRelative) at -= sentence.word(at - 2) === "," ? 2 : 1;
  const isParticiple =
    sentence.word(at - 1) === "," && sentence.tokens.slice(verbAt, verbAt + 3).some(({ word }) => word === "by");
  // "Both leads, Ana and Ben, report to her."
  const apposed = sentence.word(at - 1) === "," ? sentence.endingAt(at - 1) : undefined;
  if (
    apposed &&
    !isHint &&
    sentence.word(apposed.start - 1) === "," &&
    !sentence.subjectBefore(apposed.start) &&
    !sentence.word(verbAt).endsWith("ing")
  )
    return { parties: apposed.parties, share: 1 };
  const beside = sentence.endingAt(isParticiple || (isHint && /^[,(]$/.test(sentence.word(at - 1))) ? at - 1 : at);
  const shared = sentence.subjectBefore(at);
  const { topic } = sentence.context;
  const orElse = (parties: Party[], fallback: Party): Party[] =>
    parties.map((party) => [...party, ...(party.every(({ doubtful }) => doubtful) ? fallback : [])]);

  if (isHint && /^(?:of|from)$/.test(sentence.word(verbAt)))
    return { parties: at === verbAt ? (beside?.parties ?? []) : [], share: 1 };
  if (beside) {
    const isObject = beside !== shared && !isRelative && !isParticiple && shared !== undefined;
    // In "Ana leads Ops working under Ben", the name before the verb is another verb's object.
    const continues = isObject && (isHint || /(?:ing|via|through|against|under)$/.test(sentence.word(verbAt)));
    if (!continues) return { parties: orElse(beside.parties, topic), share: 1 };
  }
  const plain = isHint ? [] : plainNamesBefore(sentence, at);
  if (plain.length > 1) return { parties: plain, share: 1 };
  if (shared) return { parties: orElse(shared.parties, topic), share: 1 };
  const isFragment = !isWord(sentence.tokens[at - 1]) || sentence.word(at - 1) === "and";
  return { parties: [[...(plain[0] ?? []), ...topic]], share: isFragment ? 1 : ASSUMED };
}

function othersOf(
  sentence: Sentence,
  from: number,
  { type, form, loose }: Reading,
  cues: readonly Cue[],
): { parties: Party[]; share: number; last?: Group } {
  const reach = form === "hint" ? 1 : type.distant ? REACH.distant : REACH.near;
  const passes = (word: string): boolean => {
    if (form === "hint") return ARTICLES.has(word);
    if (CLAUSE_BREAKS.has(word) || CONTRAST.test(word) || word === ":" || AUXILIARIES.has(word)) return false;
    return type.distant ? word !== "by" : !PREPOSITIONS.has(word) && word !== ",";
  };
  const verbBetween = (start: number, end: number): boolean =>
    cues.some(
      (cue) =>
        cue.start >= start &&
        cue.start < end &&
        /^(?:and|,)$/.test(sentence.word(cue.start - 1)) &&
        cue.readings.some((other) => other.form === "verb"),
    );

  // "The person I report to is Ana."
  const isStranded = form === "verb" && sentence.word(from) === "is" && PREPOSITIONS.has(sentence.word(from - 1));
  let group = sentence.groupAfter(isStranded ? from + 1 : from, reach, passes);
  // "Manages his time" names nobody.
  if (group && !sentence.tokens[group.start]?.names && sentence.isPossessive(group)) {
    group = type.distant ? sentence.groupAfter(group.end, reach, passes) : undefined;
  }
  const phrases = form === "hint" ? [] : plainNamesAfter(sentence, from, type.distant);
  if (!group) {
    const next = sentence.word(from);
    const standsAlone = !isWord(sentence.tokens[from]) || PREPOSITIONS.has(next) || isAdverb(next);
    const assumed = standsAlone && form !== "hint" && !(loose && type.distant) ? [sentence.context.topic] : [];
    return phrases.length > 0 && !standsAlone
      ? { parties: phrases, share: 1 }
      : { parties: [...phrases, ...assumed], share: ASSUMED };
  }

  const parties: Party[] = [];
  let last = group;
  const isFar = group.start - from > 2;
  for (let next: Group | undefined = group; next; ) {
    const possessed = sentence.isPossessive(next);
    if (possessed && !type.distant) break;
    const unsure = isFar || possessed || next !== group;
    parties.push(...next.parties.map((party) => (unsure ? party.map((name) => ({ ...name, doubtful: true })) : party)));
    last = next;
    next =
      form === "hint"
        ? undefined
        : sentence.groupAfter(
            last.end,
            REACH.distant,
            (word) =>
              passes(word) || /^(?:,|for)$/.test(word) || (word === "with" && sentence.word(last.end + 1) === "along"),
          );
    const listed =
      next && sentence.tokens.slice(last.end, next.start).some(({ word }) => word === "," || word === "and");
    if (
      next &&
      (verbBetween(last.end, next.start) ||
        sentence.isVerbAt(next.end) ||
        !(listed || type.distant) ||
        !sentence.tokens[next.start]?.names)
    )
      break;
  }
  return { parties: [...parties, ...phrases], share: 1, last };
}
