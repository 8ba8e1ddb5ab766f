import { STOP_WORDS } from "../../text/stop-words.ts";
import { type Kind, kindOfNoun } from "../language/kinds.ts";
import type { Cue, Lexicon } from "../language/lexicon.ts";
import { isWord, splitWords, type Token } from "../language/tokens.ts";
import { AUXILIARIES, isAdverb, PREPOSITIONS, wordSet } from "../language/words.ts";
import type { Graph } from "../resolve/build-graph.ts";
import { type Entity, isKnownAs, mayBe } from "../resolve/graph.ts";

/** A question that names one entity, which stands in its tokens as a single name. */
export interface Question {
  tokens: Token[];
  anchorAt: number;
  /** Several when namesakes bear the name. */
  anchors: Entity[];
  cues: Cue[];
  /** The kind that it asks for: "which teams". */
  wanted: Kind | undefined;
  /** It asks about what has ended. */
  former: boolean;
  /** Words that neither the name, a relation nor the frame of a question accounts for. */
  unexplained: string[];
}

const FRAME = wordSet(`list show name names give gives gave find tell know known need want see like look remind everyone
  everybody anybody someone somebody whoever whos current present right today nowadays days moment direct immediate full
  complete whole entire main key every serve serves serving served act acts acting hold holds holding held role roles
  position included including include listed named record wondering curious idea question quick hey hi thanks things
  stuff ones kind sort behind within inside around along among exact got far 's 're 've 'm 'd wiki official sits sit`);
const FORMER = /\b(?:used to|use to|former(?:ly)?|previous(?:ly)?|ex|no longer|in the past|past|alumni|once|before)\b/;
const FORMER_WORDS = wordSet("used use former previous ex past alumni");
/** Questions after a reason, a time, an amount or a yes, and those about what should be. */
const OTHER_QUESTION =
  /^(?:how|why|when|is|are|was|were|does|did|has|have|should|must|am)\b|\b(?:how (?:many|much|long|often|do|does|to)|why|not|never|should|what time|who (?:will|'ll|is going to))\b/;
/** Other nouns for kinds may be names: a team called Platform. */
const GENERIC =
  /^(?:people|person|(?:team|group|project|service|system|meeting|app|tool|startup|call)s?|compan(?:y|ies))$/;
const LONGEST_NAME = 16;
const LONGEST_QUESTION = 32;

/** A question without the courtesies that make it look like one after a yes, or after a rule. */
function wordsOf(query: string): Token[] {
  return splitWords(
    query
      .replace(/^\s*(?:does any(?:one|body) know|is it known) /i, "")
      .replace(/^\s*(?:is there |does |did |has |is )any(?:one|body)(?: who| that)? /i, "who ")
      .replace(/^\s*(?:is there |does |is )anything(?: that| which)? /i, "what ")
      .replace(/\b(whom?) should (?=(?:i|we) (?:ask|talk|speak|contact|ping|go)\b)/i, "$1 do "),
  );
}

/** A test of the words alone, so that most other searches never touch the graph. */
export function mayBeRelational(query: string, lexicon: Lexicon): boolean {
  const tokens = wordsOf(query);
  const words = tokens.map(({ word }) => word);
  if (tokens.length > LONGEST_QUESTION || OTHER_QUESTION.test(words.slice(0, 2).join(" "))) return false;
  if (words.some((word) => /^(?:who|whos|whom|whose|which|what|where)$/.test(word) || kindOfNoun(word) === "meeting"))
    return true;
  return lexicon.cuesIn(tokens, "question").some(({ readings }) => readings.some(({ form }) => form !== "hint"));
}

/** One parse for each entity that the question names, the longest name first. */
export function parseQuestion(query: string, graph: Graph): Question[] {
  const words = wordsOf(query).filter((token) => isWord(token) || /^[,'’&]$/.test(token.text));
  const spans: { start: number; end: number; anchors: Entity[] }[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(words.length, start + LONGEST_NAME); end > start; end--) {
      const span = words.slice(start, end);
      if (!isWord(span[0]) || !isWord(span.at(-1)) || span.every(({ word }) => isCommon(word, graph.lexicon))) continue;
      const noun = kindOfNoun(words[end]?.word ?? "");
      const name = span.map(({ text }) => text).join(" ");
      const linked = graph.isLinked;
      const typed = noun ? graph.names.named(name, (entity) => entity.kind === noun && linked(entity)).entities : [];
      const named = typed.length > 0 ? typed : graph.names.named(name, linked).entities;
      const anchors =
        named.length === 0 && mayDescribeMeeting(span) ? graph.names.meetingsCalled(name).filter(linked) : named;
      if (anchors.length === 0) continue;
      // In "the billing service" the noun belongs to the name.
      const absorbs =
        noun &&
        noun !== "person" &&
        anchors.every((anchor) => (GENERIC.test(words[end]?.word ?? "") ? mayBe : isKnownAs)(anchor, [noun])) &&
        !words[end]?.word.endsWith("s");
      spans.push({ start, end: absorbs ? end + 1 : end, anchors });
      start = end - 1;
      break;
    }
  }
  return spans
    .sort((a, b) => b.end - b.start - (a.end - a.start))
    .flatMap(({ start, end, anchors }) => {
      const name: Token = { text: "X", word: "", lemma: "", start: 0, names: [] };
      const rest = words
        .slice(end)
        .map((token, at) => (at === 0 && /^['’]$/.test(token.text) ? { ...token, word: "'s", text: "'s" } : token));
      return around([...words.slice(0, start), name, ...rest], start, anchors, graph.lexicon) ?? [];
    });
}

/** Not "Ana's", nor "meeting Ana" in "every meeting Ana joined", though a meeting's title may hold her name. */
function mayDescribeMeeting(span: readonly Token[]): boolean {
  const words = span.map(({ word }) => word).filter((word, at) => at > 0 || word !== "the");
  const [first = "", second = ""] = words;
  const isLoose = (word: string): boolean => word === "'s" || (STOP_WORDS.has(word) && word !== "may");
  return !isLoose(first) && !isLoose(words.at(-1) ?? "") && (first !== "meeting" || PREPOSITIONS.has(second));
}

function isCommon(word: string, lexicon: Lexicon): boolean {
  return (
    STOP_WORDS.has(word) ||
    FRAME.has(word) ||
    GENERIC.test(word) ||
    lexicon.readingsOf(word).some(({ loose, form }) => !loose && form !== "asked")
  );
}

function around(tokens: Token[], anchorAt: number, anchors: Entity[], lexicon: Lexicon): Question | undefined {
  const text = tokens.map(({ word }) => word || "x").join(" ");
  if (OTHER_QUESTION.test(text)) return undefined;
  const former = FORMER.test(text);
  const isFrame = (at: number): boolean => {
    const [word = "", next] = [tokens[at]?.word, tokens[at + 1]?.word];
    return (
      (/^(?:used?|need)$/.test(word) && next === "to" && at !== anchorAt + 1) ||
      (word === "used" && next === "to") ||
      (/^(?:give|get|find|include)/.test(word) && (at === 0 || at === tokens.length - 1 || next === "me")) ||
      /^(?:gives?|gave|serv\w+|got|including)$/.test(word)
    );
  };
  const cues = lexicon.cuesIn(tokens, "question").filter(({ start, end }) => end - start > 1 || !isFrame(start));
  const inCue = (at: number): boolean => cues.some(({ start, end }) => at >= start && at < end);
  const unexplained = tokens.flatMap((token, at) => {
    const { word } = token;
    // "What do I need for X?" and "Who can use X?" are about the asker and about rules.
    if (
      /^(?:i|we|you|can|may)$/.test(word) &&
      cues.some(({ start, readings }) => start === at + 1 && readings.some(({ form }) => form === "verb"))
    )
      return [word];
    const known =
      STOP_WORDS.has(word) || FRAME.has(word) || PREPOSITIONS.has(word) || AUXILIARIES.has(word) || isAdverb(word);
    return !word ||
      !isWord(token) ||
      known ||
      inCue(at) ||
      (kindOfNoun(word) &&
        (at !== anchorAt + 1 || GENERIC.test(word) || word.endsWith("s") || kindOfNoun(word) === "person")) ||
      (former && FORMER_WORDS.has(word))
      ? []
      : [word];
  });
  const opening = tokens.findIndex(({ word }) => !word || word === "who" || kindOfNoun(word) !== undefined);
  const asksAtOnce = !cues.some(({ end, readings }) => end <= opening && readings.some(({ form }) => form !== "hint"));
  const isVerb =
    opening + 1 === anchorAt &&
    cues.some(({ start, readings }) => start === opening && readings.some(({ form }) => form === "verb"));
  const wanted = asksAtOnce && !isVerb ? kindOfNoun(tokens[opening]?.word ?? "") : undefined;
  return { tokens, anchorAt, anchors, cues, wanted, former, unexplained };
}
