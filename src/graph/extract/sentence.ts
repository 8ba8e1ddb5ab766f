import { type Kind, kindOfNoun } from "../language/kinds.ts";
import type { Token } from "../language/tokens.ts";
import { ARTICLES, AUXILIARIES, isAdverb, isPastForm, MONTHS, PREPOSITIONS, wordSet } from "../language/words.ts";
import { type Reference, THIS_PAGE } from "../records.ts";
import type { Party } from "./statement.ts";

/** What a sentence's pronouns and missing subjects can fall back on. */
export interface Context {
  /** What the page or section is about. */
  topic: Party;
  /** Who says "I". */
  speaker: Party;
  /** The subject of the sentence before. */
  previous: Party;
}

/** Parties that stand together, from token `start` up to `end`: "Ana, Ben and Caro". */
export interface Group {
  start: number;
  end: number;
  parties: Party[];
}

const FIRST_PERSON = wordSet("i me my");
const THIRD_PERSON = wordSet("he him his she her");
const THIRD_PLURAL = wordSet("they them their theirs");
const POINTERS = wordSet("the this that");
const LONGEST_ASIDE = 8;

/** A tokenised sentence that knows who is meant where. */
export class Sentence {
  readonly tokens: readonly Token[];
  readonly context: Context;
  readonly groups: Group[] = [];

  constructor(tokens: readonly Token[], context: Context) {
    this.tokens = tokens;
    this.context = context;
    for (let at = 0; at < tokens.length; at++) {
      const found = this.#partyAt(at);
      if (!found) continue;
      const last = this.groups.at(-1);
      if (last && this.#continues(last, at, found.end)) {
        last.parties.push(found.party);
        last.end = found.end;
      } else this.groups.push({ start: at, end: found.end, parties: [found.party] });
      at = found.end - 1;
    }
  }

  word(at: number): string {
    return this.tokens[at]?.word ?? "";
  }

  startingAt(at: number): Group | undefined {
    return this.groups.find(({ start }) => start === at);
  }

  endingAt(at: number): Group | undefined {
    return this.groups.find(({ end }) => end === at);
  }

  isVerbAt(at: number): boolean {
    const word = this.word(isAdverb(this.word(at)) ? at + 1 : at);
    return AUXILIARIES.has(word) || isPastForm(word) || (/[^s']s$/.test(word) && word.length > 3 && !kindOfNoun(word));
  }

  /** The subject that a verb at `at` shares when it has none beside it. */
  subjectBefore(at: number): Group | undefined {
    const earlier = this.groups.filter(({ end }) => end <= at);
    const opensClause = ({ start }: Group): boolean => {
      const before = this.word(ARTICLES.has(this.word(start - 1)) ? start - 2 : start - 1);
      return (
        !PREPOSITIONS.has(before) &&
        (!/\p{L}/u.test(before) ||
          isAdverb(before) ||
          MONTHS.includes(before) ||
          /^(?:and|but|where|while|when|that|so|\w*days?|year|month|week)$/.test(before))
      );
    };
    const subjects = earlier.filter((group) => opensClause(group) && !this.isPossessive(group));
    return subjects.findLast(({ end }) => this.isVerbAt(end)) ?? subjects.find(({ start }) => start <= 2);
  }

  isPossessive({ end }: Group): boolean {
    return this.word(end) === "'s" || /^(?:my|our|his|its|their)$/.test(this.word(end - 1));
  }

  /** The next group, when only words that pass `between` stand before it. */
  groupAfter(from: number, reach: number, between: (word: string) => boolean): Group | undefined {
    for (let at = from; at <= from + reach && at < this.tokens.length; at++) {
      const group = this.startingAt(at);
      if (group) return group;
      if (!between(this.word(at))) break;
    }
    return undefined;
  }

  #partyAt(at: number): { party: Party; end: number } | undefined {
    const { topic, speaker, previous } = this.context;
    const [names, word, next] = [this.tokens[at]?.names, this.word(at), this.word(at + 1)];
    if (names && next === "'s" && kindOfNoun(this.word(at + 2)) === "team") {
      return { party: names.map((name) => ({ ...name, teamOf: true })), end: at + 3 };
    }
    if (names) {
      const kind = next.endsWith("s") ? undefined : kindOfNoun(next);
      const isTyped = kind === "team" || kind === "service" || kind === "project";
      return {
        party: isTyped
          ? [...names.map((name) => ({ name: `${name.name} ${next}`, target: name.target, doubtful: true })), ...names]
          : names,
        end: at + (isTyped ? 2 : 1),
      };
    }
    const recent = (): Party =>
      this.groups
        .findLast(({ start }) => this.tokens[start]?.names)
        ?.parties.at(-1)
        ?.map((name) => ({ ...name, doubtful: true })) ?? [];
    const pronoun = (party: Party, length = 1): { party: Party; end: number } => ({ party, end: at + length });
    if (FIRST_PERSON.has(word)) return pronoun(speaker);
    if (THIRD_PERSON.has(word)) {
      const people = [...topic, ...(this.subjectBefore(at)?.parties[0] ?? []), ...previous];
      return pronoun(people.map((name) => ({ ...name, kind: "person" })));
    }
    if (/^(?:we|us|our|ours)$/.test(word)) {
      // On a supplier's page "our rep" is theirs, but "we" are still ourselves.
      const kinds: Kind[] = word === "our" ? ["team", "service", "company"] : ["team", "service"];
      return pronoun(kinds.flatMap((kind) => topic.map((name) => ({ ...name, kind }))));
    }
    if (THIRD_PLURAL.has(word))
      return pronoun([
        ...topic.map((name): Reference => ({ ...name, kind: "company" })),
        ...recent(),
        ...previous.map((name) => ({ ...name, doubtful: true })),
      ]);
    if (word === "it" || word === "its") return pronoun([...topic, ...recent(), ...previous]);
    if (
      (word === "here" && this.word(at - 1) === "from") ||
      (word === "this" && /^[,.;]?$/.test(next) && !this.tokens[at + 1]?.names)
    )
      return pronoun(topic);
    if (word === "there" && at > 0 && !this.isVerbAt(at + 1)) return pronoun([...recent(), ...topic, ...previous]);
    const kind = POINTERS.has(word) && !next.endsWith("s") ? kindOfNoun(next) : undefined;
    if (!kind || kind === "person" || /^(?:of|lead|member)/.test(this.word(at + 2))) return undefined;
    const candidates = word === "that" ? [...recent(), ...topic] : [...topic, ...recent(), ...previous];
    return pronoun(
      candidates.map((name) => ({ ...name, kind })),
      2,
    );
  }

  #continues(group: Group, start: number, end: number): boolean {
    const isName = (at: number): boolean => this.tokens[at]?.names !== undefined;
    if (!isName(group.start) || !(isName(start) || this.word(start) === "i") || this.word(end) === "'s") return false;
    let from = group.end;
    if (this.word(from) === "(") {
      const close = this.tokens.findIndex((token, at) => at > from && token.word === ")");
      if (close > 0 && close - from <= LONGEST_ASIDE) from = close + 1;
    }
    const between = this.tokens
      .slice(from, start)
      .map(({ word }) => word)
      .join(" ");
    if (!/^(?:,|(?:, )?(?:and|or|\+|\/|plus|as well as|along with))(?: the)?$/.test(between)) return false;
    // In "owned by Ana, and Ben runs it" the second name opens a clause of its own.
    const before = this.word(ARTICLES.has(this.word(group.start - 1)) ? group.start - 2 : group.start - 1);
    const followsVerb = PREPOSITIONS.has(before) || this.isVerbAt(group.start - 1);
    return !(followsVerb && this.isVerbAt(end) && group.parties.length === 1);
  }
}

export const PAGE_CONTEXT: Context = { topic: [THIS_PAGE], speaker: [{ ...THIS_PAGE, kind: "person" }], previous: [] };
