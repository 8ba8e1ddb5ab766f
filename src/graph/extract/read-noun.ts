import type { Cue, Reading } from "../language/lexicon.ts";
import { isWord } from "../language/tokens.ts";
import { ARTICLES, CLAUSE_BREAKS, COPULAS, isAdverb, PREPOSITIONS } from "../language/words.ts";
import { plainNamesAfter } from "./plain-names.ts";
import type { Group, Sentence } from "./sentence.ts";
import { timingOf } from "./standing.ts";
import { type Party, type Statement, statementsOf } from "./statement.ts";

const CONFIDENCE = { firm: 0.85, loose: 0.6 };
const ASSUMED = 0.75;
const BELONGS = /^(?:of|at|for|to|in|into|on|with|behind)$/;
const INTRODUCES = /^(?:[:,(—–-]|includ\w+|like|such|as|spans?|features?)$/;
const MOST_MODIFIERS = 5;

/** What a noun such as "owner" states: who bears it, and whose owner they are. */
export function readNoun(sentence: Sentence, cue: Cue, reading: Reading): Statement[] {
  const timing = timingOf(sentence.tokens, cue);
  if (!timing) return [];
  const possessor = possessorOf(sentence, cue);
  const complements = complementsOf(sentence, cue, reading);
  const before = bearerBefore(sentence, possessor?.start ?? cue.start);
  const after = bearerAfter(sentence, complements.at(-1)?.end ?? cue.end);
  const { topic } = sentence.context;
  const terms = { ...timing, confidence: CONFIDENCE[reading.loose ? "loose" : "firm"] };
  const needs = reading.loose ? "pages" : "names";

  // In "her investments in Acme" the complement is the investment.
  if (reading.inverse && reading.type.distant && complements.length > 0) {
    const holder = possessor ?? sentence.subjectBefore(cue.start);
    const bearers = complements.flatMap(({ parties }) => parties);
    if (sentence.word(cue.end) !== "of")
      return statementsOf(reading, bearers, holder?.parties ?? [topic], { ...terms, needs: "pages" });
  }
  const bearers =
    after?.parties ??
    before ??
    (complements.length > 0 && !reading.inverse && reading.form === "noun" && !reading.loose
      ? (possessor?.parties ?? [topic])
      : []);
  const assumedBearer = !after && !before;
  // "Head of Growth at Acme": only the last name is surely an organisation.
  const named = complements.flatMap(({ parties }, index) =>
    index < complements.length - 1 || (reading.form === "title" && sentence.word(cue.end) === "of")
      ? parties.map(doubt)
      : parties,
  );
  const plain =
    complements.length === 0 && /^(?:of|for)$/.test(sentence.word(cue.end)) && reading.form === "noun"
      ? plainNamesAfter(sentence, cue.end + 1)
      : [];
  const modified = /\p{L}/u.test(sentence.word(cue.start - 1)) && !ARTICLES.has(sentence.word(cue.start - 1));
  // A depot manager, or a head of design, at a company does not lead the company.
  const leadsAPart =
    reading.type.name === "leads" &&
    reading.loose &&
    (modified || complements.some(({ start }) => sentence.word(start - 1) === "at"));
  const owners = [
    ...(leadsAPart ? named.map(asTeamOrProject) : named),
    ...plain,
    ...(assumedBearer ? [] : (possessor?.parties ?? [])),
  ];
  if (owners.length > 0) {
    const confidence = terms.confidence * (assumedBearer ? ASSUMED : 1);
    return statementsOf(reading, bearers, owners, { ...terms, confidence, needs: assumedBearer ? "pages" : needs });
  }
  // "A product manager" manages no one in particular, and "an engineer at a bank" is not one here.
  if ((reading.inverse && modified && !reading.type.distant) || /^(?:at|of)$/.test(sentence.word(cue.end))) return [];
  const joined =
    sentence.word(cue.start - 1) === "as" ||
    sentence.word(cue.start - 2) === "as" ||
    sentence.word(cue.start - 3) === "as"
      ? sentence.groups.findLast(({ end }) => end <= cue.start && sentence.word(end) === "as")?.parties[0]
      : undefined;
  const assumed = [...doubt(joined ?? []), ...topic];
  const confidence = terms.confidence * (joined ? 1 : ASSUMED) * (reading.form === "title" ? ASSUMED : 1);
  return statementsOf(reading, bearers, [leadsAPart ? asTeamOrProject(assumed) : assumed], {
    ...terms,
    confidence,
    needs: reading.form === "title" || reading.loose ? "kinds" : "names",
  });
}

function doubt(party: Party): Party {
  return party.map((name) => ({ ...name, doubtful: true }));
}

function asTeamOrProject(party: Party): Party {
  return party.flatMap(
    (name): Party => [
      { ...name, kind: "team" },
      { ...name, kind: "project" },
    ],
  );
}

function isModifier(word: string): boolean {
  return /^[\p{L}\p{N}]/u.test(word) && !PREPOSITIONS.has(word) && !COPULAS.has(word) && !CLAUSE_BREAKS.has(word);
}

/** "Acme's lead investor", "my manager", "Acme CEO". */
function possessorOf(sentence: Sentence, cue: Cue): Group | undefined {
  for (let at = cue.start; at > cue.start - 4 && at > 0; at--) {
    const group = sentence.endingAt(sentence.word(at - 1) === "'s" ? at - 1 : at);
    if (group && (sentence.isPossessive(group) || sentence.word(group.start) === "her")) return group;
    if (group)
      return at === cue.start && sentence.tokens[group.start]?.names
        ? { ...group, parties: group.parties.map(doubt) }
        : undefined;
    if (!isModifier(sentence.word(at - 1)) || ARTICLES.has(sentence.word(at - 1))) break;
  }
  return undefined;
}

/** "Founder and CEO of Acme", "head of design at Acme", "advisor to several firms, including Acme". */
function complementsOf(sentence: Sentence, cue: Cue, { form, loose }: Reading): Group[] {
  const groups: Group[] = [];
  let linked = false;
  for (let at = cue.end, gap = 0; at < sentence.tokens.length && gap <= MOST_MODIFIERS; at++, gap++) {
    const [word, group] = [sentence.word(at), sentence.startingAt(at)];
    if (group) {
      const isThere = word === "there";
      if (!(linked || isThere) || (sentence.isPossessive(group) && form === "title")) break;
      groups.push(group);
      if (!/^(?:at|in|on)$/.test(sentence.word(group.end))) break;
      [at, gap, linked] = [group.end - 1, 0, false];
    } else if (
      BELONGS.test(word) ||
      (word === "from" && at === cue.end && form === "title") ||
      (word === "," &&
        at === cue.end &&
        form === "title" &&
        sentence.groups[0]?.start === at + 1 &&
        !isWord(sentence.tokens[at + 2]))
    )
      linked = true;
    else if (/^(?:including|like)$/.test(word) || (word === "," && sentence.word(at + 1) === "including"))
      linked &&= form === "noun";
    else if (!isModifier(word) || (sentence.isVerbAt(at) && !linked)) break;
    else if (!ARTICLES.has(word) && !/^(?:both|several|of)$/.test(word) && (form === "title" || loose)) linked = false;
  }
  return groups;
}

/** "Ana is the owner", "Ana, the owner", "Ana (owner)", "joined as owner", or a fragment about the page. */
function bearerBefore(sentence: Sentence, start: number): Party[] | undefined {
  const { topic } = sentence.context;
  const subject = (at: number): Party[] =>
    sentence
      .subjectBefore(at)
      ?.parties.map((party) => [...party, ...(party.every(({ doubtful }) => doubtful) ? topic : [])]) ?? [topic];
  for (let at = start; at > start - MOST_MODIFIERS - 2; at--) {
    const word = sentence.word(at - 1);
    if (at <= 0 || word === "|") return [topic];
    if (/^[,(—–:-]$/.test(word)) {
      const apposed = sentence.endingAt(at - 1);
      return apposed && sentence.word(at) !== "and" ? apposed.parties : subject(at);
    }
    if (COPULAS.has(word) || word === "as" || (word === "to" && /^promot/.test(sentence.word(at - 2)))) {
      let verbAt = at - 1;
      while (isAdverb(sentence.word(verbAt - 1)) || /^(?:has|have|to|used)$/.test(sentence.word(verbAt - 1))) verbAt--;
      if (sentence.word(verbAt - 1) === "who") verbAt -= sentence.word(verbAt - 2) === "," ? 2 : 1;
      return (word === "as" ? undefined : sentence.endingAt(verbAt)?.parties) ?? subject(at);
    }
    const isOneOf = word === "of" && sentence.word(at - 2) === "one";
    if (!isOneOf && (!isModifier(word) || sentence.tokens[at - 1]?.names)) break;
  }
  return undefined;
}

/** "The owner is Ana", "investors include Ana and Ben", "CEO Ana". */
function bearerAfter(sentence: Sentence, end: number): Group | undefined {
  const isSide = /^on (?:their|our) side$/.test([0, 1, 2].map((step) => sentence.word(end + step)).join(" "));
  const from = isSide ? end + 3 : end;
  const group = sentence.groupAfter(
    from,
    4,
    (word) => INTRODUCES.test(word) || COPULAS.has(word) || isAdverb(word) || ARTICLES.has(word),
  );
  if (!group || !sentence.tokens[group.start]?.names || sentence.isPossessive(group)) return undefined;
  // In "as an advisor, Ana helps" the name is the subject, and still the bearer; in "at Acme, Ben said" it is not.
  return sentence.word(from) === "," && sentence.endingAt(from) && sentence.word(group.end) !== "," ? undefined : group;
}
