import { kindOfNoun } from "../language/kinds.ts";
import type { Lexicon, Reading } from "../language/lexicon.ts";
import { splitWords } from "../language/tokens.ts";
import { isPastForm, PERSONAL_NAME } from "../language/words.ts";
import type { Standing } from "../records.ts";
import { tokensWithNames } from "./find-names.ts";
import { ABSENCE } from "./read-attendance.ts";
import { type Party, type Statement, statementsOf } from "./statement.ts";

const FORMER =
  /\b(?:former(?:ly)?|previous(?:ly)?|past|ex|alumni|old|left|until|departed|retired|was|moved|no longer|removed)\b/;
const NOBODY =
  /^(?:tb[adc]|none|n\/?a|nobody|no one|unknown|unassigned|unowned|vacant|nothing|all|everyone|yes|no|true|false|\W*|\d.*)$/i;
const LONGEST_LABEL = 4;
const LONGEST_NAME = 5;
const CONFIDENCE = { firm: 0.95, loose: 0.85 };

/** What a field's name, a column or a list's heading says of the names under it. */
export interface Label {
  /** The values are the doers of each. */
  readings: Reading[];
  standing: Standing;
  /** "Team" names an owner only when a team follows; people under it are members. */
  isTeam?: boolean;
}

export function readLabel(text: string, lexicon: Lexicon): Label | undefined {
  if (text.length > LONGEST_LABEL * 12) return undefined;
  const plain = text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[_:]|\(s?\)|\(.*\)/g, " ")
    .toLowerCase()
    .trim();
  const tokens = splitWords(plain);
  if (tokens.length > LONGEST_LABEL) return undefined;
  const only = (names: string[], standing: Standing): Label => ({
    standing,
    readings: names.flatMap((name) => {
      const type = lexicon.types.get(name);
      return type ? [{ type, form: "noun", inverse: false, loose: true }] : [];
    }),
  });
  if (ABSENCE.test(plain) || /^(?:away|out)$/.test(plain)) return only(["attended"], "denied");
  if (/^(?:attending|attended|who|who came|who was there|there|with|here)$/.test(plain))
    return only(plain === "who" ? ["attended", "member_of"] : ["attended"], "current");

  const standing = FORMER.test(plain) ? "ended" : "current";
  const cue = lexicon.cuesIn(tokens, "prose").findLast(({ readings }) => readings.some(({ form }) => form !== "hint"));
  if (!cue) return standing === "ended" && tokens.length === 1 ? only(["member_of", "works_at"], standing) : undefined;
  const rest = tokens
    .slice(cue.end)
    .map(({ word }) => word)
    .join(" ");
  if (rest && rest !== "by" && !kindOfNoun(rest) && !/^(?:name|list|of|on|to|from)$/.test(rest)) return undefined;
  const nouns = cue.readings.filter(({ form }) => form === "noun" || form === "title");
  const verb = tokens[cue.start]?.word ?? "";
  const verbs = cue.readings.filter(({ form, change }) => form === "verb" && !change);
  const asVerb = verbs.length > 0 && (nouns.length === 0 || rest === "by" || /^(?:leads|manages)$/.test(verb));
  // "Depends on: X" makes X the verb's object; "Owned by: X" and "Owner: X" make it the doer.
  let readings = asVerb ? verbs.map((one) => ({ ...one, inverse: one.inverse === (rest === "by") })) : nouns;
  if (asVerb && rest !== "by" && isPastForm(verb) && cue.end - cue.start === 1) readings = [];
  if (rest === "of") readings = readings.map((one) => ({ ...one, inverse: !one.inverse }));
  // Under "Team" stands either a person's team or a team's people.
  const isTeam = kindOfNoun(verb) === "team" && !asVerb;
  if (isTeam) readings = [...readings, ...only(["member_of"], standing).readings];
  return readings.length > 0 ? { readings, standing, isTeam } : undefined;
}

/** The names in a field's value, each with the remark that follows it: "Ana (lead), Ben". */
export function valuesIn(
  text: string,
  links: ReadonlyMap<string, string>,
  lexicon: Lexicon,
): { party: Party; remark: string }[] {
  // Handles are often listed without commas.
  const [list = "", ...tail] = text
    .replace(/(?<=@[\w.-]{1,40}) (?=@)/g, ", ")
    .split(/(?<=\p{Ll}{2}|\))\.\s|\s[—–-]\s|:\s/u);
  const pieces = links.has(list.trim())
    ? [list]
    : (list.match(/(?:\([^()]*\)|<[^<>]*>|(?!\sand\s|\s[&+/]\s)[^,;])+/g) ?? []);
  return pieces.flatMap((piece): { party: Party; remark: string }[] => {
    const aside = `${piece.match(/\(.*\)/)?.[0] ?? ""} ${pieces.length === 1 ? tail.join(" ") : ""}`;
    // "Ops (previously Web)" says nothing against Ops.
    const remark = aside
      .replace(/\b(?:previously|formerly|was|moved from|ex)[: -]+(?:at |in |the )*[\p{Lu}@].*/u, "")
      .toLowerCase();
    const written = piece
      .replace(/\(.*\)|<.*>|^\s*(?:and|[&+/])\s|["“”]/g, "")
      .replace(/\.\s*$/, "")
      .trim();
    if (NOBODY.test(written)) return [];
    const former = /\((?:previously|formerly|was):? (?:the )?([\p{Lu}@][^,;()]*)\)/u.exec(piece)?.[1];
    const before = former ? [{ party: [{ name: former, doubtful: true }], remark: "formerly" }] : [];
    const names = tokensWithNames(written, links, lexicon).filter((token) => token.names);
    const words = written.split(/\s+/);
    const isOneName =
      words.length <= LONGEST_NAME && (words.length <= 2 || names[0]?.text === written.replace(/^the /i, ""));
    if (isOneName)
      return [
        { party: [{ name: written, target: links.get(written) ?? names[0]?.names?.[0]?.target }], remark },
        ...before,
      ];
    const leading = names[0] && written.replace(/^the /i, "").startsWith(names[0].text) ? (names[0].names ?? []) : [];
    return [
      {
        party: [{ name: written.slice(0, 80), doubtful: true }, ...leading],
        remark: `${remark} ${written.toLowerCase()}`,
      },
    ];
  });
}

export function readField(
  { readings, standing, isTeam }: Label,
  values: readonly { party: Party; remark: string }[],
  topic: Party,
): Statement[] {
  return values.flatMap(({ party, remark }) =>
    readings.flatMap((reading) => {
      const absent = reading.type.name === "attended" && ABSENCE.test(remark);
      const isAmbiguous = readings.length > 1 || reading.loose;
      // "Lead" and "Manager" have several meanings, but the page's kind chooses, so the person needs no page.
      const namesAPerson =
        reading.form === "noun" &&
        /^(?:leads|reports_to)$/.test(reading.type.name) &&
        PERSONAL_NAME.test(party[0]?.name ?? "");
      const doer: Party =
        isTeam && reading.type.name === "owns" ? party.map((name) => ({ ...name, kind: "team" })) : party;
      return statementsOf(reading, [doer], [topic], {
        standing: absent ? "denied" : FORMER.test(remark) && standing === "current" ? "ended" : standing,
        confidence: CONFIDENCE[reading.loose ? "loose" : "firm"],
        declared: true,
        needs: isAmbiguous && !namesAPerson && (reading.form !== "noun" || readings.length > 2) ? "pages" : "names",
      });
    }),
  );
}
