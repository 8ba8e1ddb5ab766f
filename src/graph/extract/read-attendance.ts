import { CLAUSE_BREAKS } from "../language/words.ts";
import { THIS_PAGE } from "../records.ts";
import type { Group, Sentence } from "./sentence.ts";
import type { Statement } from "./statement.ts";

export const ABSENCE =
  /\b(?:apolog\w+|regrets|absent\w*|absence|excused|no-show|(?:not|unable to|never) (?:\w+ ){0,2}(?:attend\w*|make it|made it|join|come|there|present|here|in the room|available|show|invited)|(?:was|were|is|are|off) (?:out|away|off|sick|ill|unwell|unavailable|travell?ing|on (?:\w+ )?(?:leave|holiday|vacation|pto))\b|ooo|missed (?:it|this|the (?:meeting|call|session))|missing|invited|skipped|(?:supposed|meant|due) to|(?:dropped|pulled) out)/;
const REPLACED = /\b(?:(?:stood|standing|sat|sitting|filling) in for|in place of|on behalf of|covering for|without)$/;
const REMOTE =
  /\b(?:by (?:e-?mail|message|text)|in advance|beforehand|afterwards?|later|async\w*|last (?:week|month|year)|yesterday)\b/;
const NOT_YET = /^(?:will|'ll|to|should|must|is to|needs?|has|had|would)\b/;
const PRESENCE = /\b(?:between|room|present|attend\w*|joined by|with us|met with|met|to see|sat down with)\b/;
const SPEAKS =
  /^(?:\w+ly |also |then )?(?::|s(?:aid|ays)|(?:ask|present|demo|explain|suggest|report|mention|object|open|join|walk|point|flag|confirm|chair|add)(?:s|ed)|(?:rais|not|agre|disagre|propos|argu|shar|arriv)e[sd]|took (?:the )?(?:notes|minutes)|gave|came|diall?ed|attended|(?:turned|showed) up|thinks|thought)(?!\w)/;
const CONFIDENCE = { absent: 0.9, named: 0.75, speaks: 0.65, acts: 0.6, linked: 0.5 };

/** On a meeting's page, whoever speaks or acts was there, unless the words about them say otherwise. */
export function readAttendance(sentence: Sentence): Statement[] {
  // An entry that carries its own date is about another day.
  if (/^\d{4}-\d\d/.test(sentence.word(0)) && sentence.word(1) === "|") return [];
  return sentence.groups.flatMap((group) => {
    if (!sentence.tokens[group.start]?.names) return [];
    const verdict = verdictOn(sentence, group);
    if (!verdict) return [];
    return group.parties.map(
      (party): Statement => ({
        type: "attended",
        subject: party,
        object: [THIS_PAGE],
        standing: verdict === "absent" ? "denied" : "current",
        confidence: CONFIDENCE[verdict],
        needs: verdict === "named" ? "names" : "kinds",
      }),
    );
  });
}

function verdictOn(sentence: Sentence, group: Group): keyof typeof CONFIDENCE | undefined {
  const wordsFrom = (start: number, step: 1 | -1): string => {
    const words: string[] = [];
    for (let at = start; words.length < 9 && sentence.tokens[at] && !sentence.tokens[at]?.names; at += step) {
      if (CLAUSE_BREAKS.has(sentence.word(at)) && !(step === 1 && sentence.word(at) === "who")) break;
      words.push(sentence.word(at));
    }
    return (step === 1 ? words : words.reverse()).join(" ");
  };
  const [before, after] = [wordsFrom(group.start - 1, -1), wordsFrom(group.end, 1)];
  const excusedBefore =
    ABSENCE.test(before.split(/, | and /).at(-1) ?? "") && /(?:from|:|for|of|were|was)$/.test(before);
  if (excusedBefore || REPLACED.test(before) || ABSENCE.test(after)) return "absent";
  const isLinked = group.parties.some((party) => party[0]?.target);
  if (REMOTE.test(after) && !isLinked) return undefined;
  if (PRESENCE.test(before.split(" ").slice(-4).join(" "))) return "named";
  const isSubject =
    sentence.subjectBefore(group.end) === group || (group.start === 0 && sentence.word(group.end) === ":");
  if (/\bwith$/.test(before) && /^\w+ing\b/.test(after)) return "acts";
  if (isSubject && SPEAKS.test(after)) return "speaks";
  if (isSubject && !NOT_YET.test(after) && !sentence.isPossessive(group)) return "acts";
  return isLinked && !NOT_YET.test(after) ? "linked" : undefined;
}
