import { splitSentences } from "../../text/sentences.ts";
import type { Declaration, Reference, Statement, Status } from "../facts.ts";
import type { Field } from "./fields.ts";
import type { Page } from "./page.ts";
import { MARK, mark, numberIn, referencesIn } from "./references.ts";
import { linksInSentence, relationOf, type Setting } from "./sentence-links.ts";

const RELATION_LABEL =
  /^(part(?:ial)?ly )?(super[sc]e+de[sd]?|replace[sd]|obsolete[sd]|deprecate[sd]|amend(?:s|ed)|extend(?:s|ed)|updates|updated(?= by)|successors?|replacement|predecessors?)( in part)?( by)?(?: (?:adr|rfc|record|decision)s?)?$/;
const NOTHING =
  /^\W*(?:n\/?a|none|nothing|null|no|tb[dca]|not applicable|nil|unknown|true|false|yes)?\W*$|[<{].*[>}]|\b[NX]{3,}\b/i;
/** "None (but see ADR 3)" */
const DENIAL =
  /^\W*(?:none|nothing|n\/a|no)\b|^[—–-]+\s*\(|^[^.\d]*(?:\bnot|n't) (?:yet |been )*(?:super[sc]ede|replace)/i;
const PLACEHOLDER = /^(?:[a-z]+[-_ ]?)?[NX]{3,}$/i;
const RELATED_LABEL = /^(?:related(?: \w+)?|see also)$/;
const MENTIONS_RELATION = /super[sc]e|replac|obsolet|deprecat|amend|extend|updat|clarifie|modifie/i;
const LINKS_SECTION =
  /^(?:links|related(?: \w+)?|relations(?:hips)?|more information|change ?log|(?:status|revision) history|(?:deprecation|supersession) notice)$/;
/** Issues and pull requests are where a change happened, not records. */
const TRACKER = /\/(?:issues|pull|merge_requests|commit)\/\w+/;
const hasMark = new RegExp(MARK);
const DESCRIBES_OTHER = new RegExp(`${MARK},? (?:which|that)\\b`);

/** Every link that a record declares, in its fields, its status or its prose. */
export function declarationsOf(
  page: Page,
  fields: readonly Field[],
  statusNotes: readonly Statement[],
  status: Status,
): Declaration[] {
  const inFields = fields.flatMap((field) => fieldLinks(page, field));
  const taken = new Set([...inFields, ...statusNotes].map(({ lines }) => lines[0]));
  const prose = (blocks: Page["head"], setting: Setting): Declaration[] =>
    blocks
      .filter(({ kind, lines }) => kind !== "code" && kind !== "heading" && kind !== "field" && !taken.has(lines[0]))
      .flatMap((block) => statementLinks(page, block, setting));
  const found = [
    ...inFields,
    ...statusNotes.flatMap((note) => statementLinks(page, note, "status")),
    ...fields
      .filter(({ label, isSection }) => !isSection && RELATED_LABEL.test(label))
      .flatMap(({ values }) => values.flatMap((value) => statementLinks(page, value, "body"))),
    ...prose(page.head, "notice"),
    ...page.sections.flatMap(({ name, blocks }) => prose(blocks, LINKS_SECTION.test(name) ? "notice" : "body")),
  ];
  if (status === "superseded" && !found.some(({ type, by }) => type === "supersedes" && by === "older")) {
    found.push(...pointers(page, statusNotes));
  }
  return found
    .filter(({ other }) => !/^[PM]R\b/.test(other.name) && !PLACEHOLDER.test(other.name))
    .filter(({ other }) => other.series !== undefined || !TRACKER.test(other.target ?? ""));
}

function fieldLinks(page: Page, { label, values, isSection }: Field): Declaration[] {
  const [, partly, verb, inPart, passive] = RELATION_LABEL.exec(label) ?? [];
  if (!verb) return [];
  const isState = /ed$/.test(verb) && !passive;
  const by = passive || isState || /^(?:successor|replacement)/.test(verb) ? "older" : "newer";
  const relation = relationOf(verb);
  // "Updated by: Ada" and "Deprecated: 2021" name no record; a section called "Updates" is a change log.
  const needsReference = isSection || isState || relation !== "supersedes";
  if ((isSection && /^(?:updates|replacement)/.test(verb)) || (isState && !/^(?:super|replac)/.test(verb))) return [];
  return values.flatMap((value): Declaration[] => {
    if (DENIAL.test(value.text)) return [];
    const marked = mark(page, value);
    const firstMark = marked.text.search(hasMark);
    const qualified =
      /\b(?:part(?:ial)?(?:ly)?|sections?|only|portions?)\b|§/i.test(marked.text) ||
      (by === "newer" && /\b(?:in|of|from) $/.test(marked.text.slice(0, Math.max(0, firstMark))));
    const type = relation === "supersedes" && (partly || inPart || qualified) ? "supersedes_in_part" : relation;
    const listed = referencesIn(marked.text.replace(/(?<=\S) ?\([^()]*\)|\s[—–]\s.*/g, ""), marked);
    const named = listed.length > 0 ? listed : marked.references;
    const others =
      NOTHING.test(value.text) && named.length === 0
        ? []
        : named.length > 0
          ? named
          : bareReferences(value.text, needsReference);
    const text = `${label.replace(/^./, (letter) => letter.toUpperCase())}: ${value.text}`;
    return others.map((other) => ({ type, by, other, form: "field", text, lines: value.lines }));
  });
}

function bareReferences(text: string, onlyNumbers: boolean): Reference[] {
  const parts = text
    .replace(/\([^()]*\)/g, "")
    .split(/\s*(?:[,;&]|\band\b|(?<=\d) (?=\d))\s*/)
    .map((part) => part.replace(/^["'[\s]+|["'\].\s]+$/g, ""));
  const numbered = parts.filter(Boolean).map((name) => ({ name, ...numberIn(name) }));
  if (numbered.every(({ number }) => number !== undefined)) return numbered;
  return onlyNumbers || text.length > 200 ? [] : [{ name: text, ...numberIn(text) }];
}

function statementLinks(page: Page, statement: Statement, setting: Setting): Declaration[] {
  if (!MENTIONS_RELATION.test(statement.text)) return [];
  const marked = mark(page, statement);
  // Outside a status, only a reference or a padded number can name the other record.
  if (setting !== "status" && marked.references.length === 0 && !/0\d\d/.test(marked.text)) return [];
  const form = setting === "status" ? "status" : "prose";
  let otherIsTopic = false;
  return splitSentences(marked.text)
    .flatMap((sentence) =>
      sentence.split(
        /; |(?<=[\ue000-\ue0ff)]),? (?:and )?(?=(?:super[sc]ede[sd]|replaces|amend(?:s|ed)|extend(?:s|ed))\b)/i,
      ),
    )
    .flatMap((sentence) => {
      const stated = linksInSentence(sentence, marked, setting);
      // After "Extended by 7, which adds X", a bare "Superseded by 9" speaks of 7.
      const isAboutOther = otherIsTopic && /^\W*(?:it |super|replaced)/i.test(sentence);
      otherIsTopic = DESCRIBES_OTHER.test(sentence) || (hasMark.test(sentence) && stated.length === 0);
      return stated
        .filter(({ by }) => !(isAboutOther && by === "older"))
        .map((link): Declaration => ({ ...link, form, text: statement.text, lines: statement.lines }));
    });
}

/** A record whose status says that it was replaced may only point at its successor: "Replaced (see X)". */
function pointers(page: Page, statusNotes: readonly Statement[]): Declaration[] {
  const notices = page.head.filter(({ kind, text }) => kind === "paragraph" && /super[sc]eded|replaced/i.test(text));
  for (const statement of [...statusNotes, ...notices]) {
    const marked = mark(page, statement);
    const pointer = new RegExp(
      `(?:\\b(?:see|refer to|use|by)\\b|^\\W*(?:super[sc]eded|replaced)\\b)[^.]{0,30}?(${MARK})`,
      "i",
    );
    const [other] = referencesIn(pointer.exec(marked.text)?.[1] ?? "", marked);
    if (other) return [{ type: "supersedes", by: "older", other, form: "status", ...statement }];
  }
  return [];
}
