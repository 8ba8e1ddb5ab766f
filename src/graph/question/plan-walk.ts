import { type Kind, kindOfNoun } from "../language/kinds.ts";
import type { Cue, Lexicon, Reading } from "../language/lexicon.ts";
import type { RelationType } from "../language/relation-type.ts";
import { ARTICLES, COPULAS, isAdverb, isPastForm, POSSESSIVES, PREPOSITIONS } from "../language/words.ts";
import { mayBe } from "../resolve/graph.ts";
import type { Question } from "./parse-question.ts";

/** One way to follow links from an entity. */
export interface Move {
  type: RelationType;
  /** The end of the link at which the answers stand. */
  to: "subject" | "object";
  /** A word that the evidence must hold: "engineer". */
  title?: string;
  /** Follow the links that have ended. */
  ended?: boolean;
}

/** Sets of moves to try in turn, and the kind that must be reached. */
export interface Hop {
  attempts: Move[][];
  kind?: Kind;
}

/** What "in", "at" and "X's team" can mean; the kinds of the two ends choose. */
const BELONGING = ["attended", "member_of", "works_at"];

/** The one or two hops that a question's phrases ask for. Undefined when they do not add up. */
export function planWalk(question: Question, lexicon: Lexicon): Hop[] | undefined {
  const { tokens, anchorAt, wanted } = question;
  const word = (at: number): string => tokens[at]?.word ?? "";
  const isKindNoun = (cue: Cue): boolean =>
    cue.end - cue.start === 1 &&
    kindOfNoun(word(cue.start)) !== undefined &&
    cue.readings.every(({ loose, form }) => loose && form === "noun");
  const telling = question.cues.filter(
    (cue) => !isKindNoun(cue) && !isHint(cue) && !(kindOfNoun(word(cue.start)) === wanted && wanted === "meeting"),
  );
  // "Lead investor" and "engineering manager" each name one relation, by their last word.
  const cues = telling.filter(
    (cue, at) =>
      !(
        telling[at + 1]?.start === cue.end &&
        word(cue.start - 1) !== "'s" &&
        cue.start !== anchorAt + 1 &&
        isNoun(question, cue)
      ),
  );
  const belonging = (to: Move["to"]): Move[] =>
    BELONGING.flatMap((name) => lexicon.types.get(name) ?? []).map((type) => ({ type, to }));
  const possessed = word(anchorAt + 1) === "'s" ? kindOfNoun(word(anchorAt + 2)) : undefined;

  const distance = ({ start, end }: Cue): number =>
    start > anchorAt ? start - anchorAt - (word(start - 1) === "'s" ? 2.5 : 0.5) : anchorAt - end;
  const [inner, outer, ...more] = cues.toSorted((a, b) => distance(a) - distance(b));
  const asksWho = tokens.some((token) => /^(?:who|whos|people|everyone)$/.test(token.word));
  const isWithin = (at: number): boolean => asksWho && /^(?:in|on|at)$/.test(word(at));
  const toMembers: Hop = { attempts: [belonging("subject")], kind: "person" };
  const isPerson = question.anchors.every((anchor) => anchor.kind === "person");
  // "Who is on Ana's team?" and "Ana's teammates" ask for the others in it.
  const asksForPeers = inner
    ? !outer && /^teammates?$/.test(word(inner.start))
    : possessed === "team" && isWithin(anchorAt - 1);
  if (isPerson && asksForPeers) return [{ attempts: [belonging("object")], kind: "team" }, toMembers];
  if (!inner) {
    const asksForPeople =
      question.cues.length > 0 || tokens.some((token) => token.word === "with" || token.word === "there");
    const kind = wanted ?? possessed ?? kindOfNoun(word(anchorAt + 1));
    const owning = lexicon.types.get("owns");
    const owned: Move[][] =
      owning && (kind === "team" || kind === "service" || word(0) === "whose")
        ? [[{ type: owning, to: kind === "service" ? "object" : "subject" }]]
        : [];
    if (!asksForPeople && !kind && word(0) !== "whose" && kindOfNoun(word(anchorAt + 1)) === undefined)
      return undefined;
    if (isPerson && !kind) return undefined;
    return [{ attempts: [belonging(isPerson ? "object" : "subject"), ...owned], kind: isPerson ? kind : wanted }];
  }
  const hopOf = (cue: Cue, kind?: Kind): Hop => ({
    attempts: attemptsFor(question, cue, lexicon, !outer && !possessed),
    kind,
  });
  if (!outer) {
    // "Who is in the team that owns X?" has no phrase for its second hop.
    const groupAt = tokens.findIndex(
      (_, at) => at < Math.min(anchorAt, inner.start) && ARTICLES.has(word(at - 1)) && isWithin(at - 2),
    );
    const group = kindOfNoun(word(groupAt));
    if (group === "team" || group === "company") return [hopOf(inner, group), toMembers];
    const viaOwn =
      possessed &&
      possessed !== "person" &&
      question.anchors.every(({ kind }) => kind === "person") &&
      inner.start !== anchorAt + 2;
    return viaOwn
      ? [{ attempts: [belonging("object")], kind: possessed }, hopOf(inner, wanted)]
      : [hopOf(inner, wanted)];
  }

  // "The team that owns X", "whoever leads X": the word that stands for what the first hop reaches.
  const isMiddle = (at: number): boolean =>
    /^(?:whoever|whatever|anything|things|someone|those)$/.test(word(at)) ||
    (kindOfNoun(word(at)) !== undefined && (ARTICLES.has(word(at - 1)) || word(at).endsWith("s")));
  const middleAt = tokens.findLastIndex(
    (_, at) => at > 1 && at < anchorAt && (at >= outer.end || outer.start > anchorAt) && isMiddle(at),
  );
  const isChain =
    middleAt >= 0 || (isNoun(question, inner) && (word(inner.start - 1) === "'s" || word(inner.end) === "of"));
  const related = (cue: Cue): string[] => cue.readings.flatMap(({ type }) => [type.name, ...(type.implies ?? [])]);
  if (isChain && more.length === 0) return [hopOf(inner, kindOfNoun(word(middleAt))), hopOf(outer, wanted)];
  // Phrases that agree say one thing twice; a vague one beside a firm one is only filler.
  const main = cues.find((cue) => cue.readings.some(({ loose, form }) => !loose && form !== "asked")) ?? inner;
  const agrees = (cue: Cue): boolean =>
    related(cue).some((name) => related(main).includes(name)) ||
    cue.readings.every(({ loose, form }) => loose || form === "asked");
  return cues.every(agrees) ? [hopOf(main, wanted)] : undefined;
}

function isHint({ readings }: Cue): boolean {
  return readings.every(({ form }) => form === "hint");
}

function isNoun({ tokens, anchorAt }: Question, cue: Cue): boolean {
  const nouns = cue.readings.filter(({ form }) => form === "noun" || form === "title");
  if (nouns.length === 0 || nouns.length === cue.readings.length) return nouns.length > 0;
  const [before = "", after] = [tokens[cue.start - 1]?.word, tokens[cue.end]?.word];
  const isBare = cue.start === anchorAt + 1 && !tokens.some(({ word }) => /^(?:does|do|did|is|has)$/.test(word));
  return ARTICLES.has(before) || POSSESSIVES.has(before) || after === "of" || isBare;
}

function attemptsFor(question: Question, cue: Cue, lexicon: Lexicon, isOnlyHop: boolean): Move[][] {
  const { tokens, anchorAt } = question;
  const word = (at: number): string => tokens[at]?.word ?? "";
  const asNoun = isNoun(question, cue);
  const forms = asNoun ? ["noun", "title"] : ["verb", "asked"];
  const readings = cue.readings.filter(({ form }) => forms.includes(form));
  const follows = cue.start > anchorAt;
  // "Who gives X advice?" splits its verb around the name.
  const isSplit = !asNoun && /^(?:gives?|gave|offers?)$/.test(word(anchorAt - 1));

  let anchorActs: boolean;
  if (asNoun) {
    // "Whose manager is X?" and "What is X a dependency of?" make X the bearer.
    const isPredicate =
      follows &&
      (ARTICLES.has(word(anchorAt + 1)) ||
        COPULAS.has(word(anchorAt + 1)) ||
        word(anchorAt + 1) === "as" ||
        PREPOSITIONS.has(word(cue.end))) &&
      word(anchorAt + 1) !== "'s";
    anchorActs = word(cue.start - 1) === "whose" || isPredicate;
  } else {
    const after = tokens.slice(cue.end).find((token) => !isAdverb(token.word))?.word;
    const isPassive = after === "by" || (word(0) === "by" && isPastForm(word(cue.start)));
    anchorActs = follows !== isPassive && !isSplit;
  }
  const moveOf = ({ type, inverse, form, change }: Reading): Move => ({
    type,
    to: anchorActs === inverse ? "subject" : "object",
    title: form === "title" ? tokens[cue.end - 1]?.lemma : undefined,
    ended: change === "ends" || undefined,
  });
  const general = readings.map(moveOf).filter(({ title }) => !title);
  // Teams and companies are asked about in each other's words.
  const kin: Record<string, string> = { works_at: "member_of", member_of: "works_at" };
  const akin = general.flatMap((move) => {
    const type = lexicon.types.get(kin[move.type.name] ?? "");
    return type ? [{ ...move, type }] : [];
  });
  // When a person cannot stand where the grammar puts them, as in "Ana advisory roles", they stand at the other end.
  const startsAt = ({ to }: Move): Move["to"] => (to === "subject" ? "object" : "subject");
  const canStart = (move: Move): boolean => question.anchors.some((anchor) => mayBe(anchor, move.type[startsAt(move)]));
  const reversed =
    asNoun &&
    isOnlyHop &&
    question.anchors.every(({ kind }) => kind === "person") &&
    !general.some(canStart) &&
    word(anchorAt + 1) !== "'s"
      ? general.map((move) => ({ ...move, to: startsAt(move) }))
      : [];
  // The plainest meaning goes first: a person "manages" people before services.
  const grade = ({ form, loose }: Reading): number => (form === "title" ? 3 : form === "asked" ? 2 : Number(loose));
  const graded = [0, 1, 2, 3].map((wanted) => readings.filter((reading) => grade(reading) === wanted).map(moveOf));
  return [...graded, akin, reversed];
}
