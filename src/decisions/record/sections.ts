import type { Block, LineRange } from "../../text/outline.ts";
import { splitSentences } from "../../text/sentences.ts";
import { queryTermsOf } from "../../text/terms.ts";
import type { Facts, Statement } from "../facts.ts";
import type { Page, Section } from "./page.ts";

/** In order of preference. */
const SUMMARY_SECTIONS = [
  /^(?:the |proposed )?decisions?(?: outcome)?$/,
  /^(?:abstract|(?:simple |executive )?summary|tl;? ?dr|overview)$/,
  /^(?:proposal|proposed \w+|introduction|solution)$/,
  /^(?:motivation|rationale|context|problem|background)/,
];
const OUTCOME_SECTION =
  /^(?:\w+ )?(?:resolution|rejection|withdrawal|deferral|deprecation|pronouncement|postponement)(?: not(?:ic)?e)?$|^(?:notice|preface|reasons? for (?:rejection|withdrawal))$/;
const REJECTED =
  /^(?:rejected|discarded|dismissed|abandoned|why not)\b|\((?:rejected|discarded|not chosen)\)|[:–—-] (?:rejected|discarded)$|\b(?:rejected|discarded) (?:ideas|alternatives|options|proposals|approaches)\b/;
const ALTERNATIVES =
  /^(?:(?:other|considered) )?alternatives?(?: (?:approaches|solutions|designs|options|proposals))?(?: considered)?$|^other (?:options|approaches)(?: considered)?$/;
const OPTIONS = /^(?:considered |evaluated )?options(?: considered)?$|^pros and cons of/;
const CHOSEN = /\b(?:chosen|selected|accepted|preferred|recommended|adopted)\b/;
const RETIRED_HEADING =
  /[([](?:super[sc]eded|obsolete|replaced)\b|[:–—-] (?:super[sc]eded|obsolete)\b|^super[sc]eded(?! by)\b/i;
const RETIRED_SECTION =
  /^\W*(?:(?:note|warning|important|update)\b[^:]{0,30}:\W*)?(?:super[sc]eded(?: by\b|[:.(]| ?[—–-])|(?:th(?:is|ese)|the following) (?:[\w-]+ ){1,3}(?:is|are|was|were|has been|have been) (?:now |since )?(?:super[sc]eded|obsolete\b)|this (?:section|part|paragraph) (?:(?:is|was|has been) (?:now )?replaced|no longer applies))/i;
const ABOUT_THE_RECORD = /\bthis (?:decision|record|document|proposal|adr|rfc|[a-z]{1,3}[ei]p)\b/i;
const SHORTEST_REMARK = 80;
const LONGEST_STATEMENT = 420;

export function summaryOf(page: Page): Statement | undefined {
  for (const pattern of SUMMARY_SECTIONS) {
    const section = page.sections.find(({ name }) => pattern.test(name));
    const block = section && blocksUnder(page, section).find(isProse);
    if (block) return opening(block);
  }
  const block = [
    ...page.sections.filter(({ name }) => name !== "status").flatMap(({ blocks }) => blocks),
    ...page.head,
  ].find(isProse);
  return block && opening(block);
}

export function outcomeOf(page: Page): Statement | undefined {
  const section = page.sections.find(
    ({ name }, index) => OUTCOME_SECTION.test(name) && (index < 3 || !/resolution|deprecation/.test(name)),
  );
  const notice = page.head.find(
    (block) =>
      isProse(block) && /reject|withdraw|defer|super[sc]ed|replaced|abandon|obsolete|deprecated/i.test(block.text),
  );
  const underStatus = page.sections
    .find(({ name }) => name === "status")
    ?.blocks.find((block) => isProse(block) && block.text.length > SHORTEST_REMARK);
  const block = section?.blocks.find(isProse) ?? notice ?? underStatus;
  return block && opening(block);
}

/** The parts of a record that are not what it decided. */
export function setAsideIn(page: Page): Facts["setAside"] {
  const decision = page.sections.find(({ name }) => SUMMARY_SECTIONS[0]?.test(name));
  const verdict =
    (decision &&
      blocksUnder(page, decision)
        .slice(0, 2)
        .map(({ text }) => text)
        .join(" ")) ??
    "";
  const declaredRetired = namedAsSuperseded(page);
  return page.sections.flatMap((section): Facts["setAside"] => {
    const { name, heading, blocks, lines } = section;
    const note = blocks.find(({ text }) => RETIRED_SECTION.test(text) && !ABOUT_THE_RECORD.test(text));
    const isRetired = RETIRED_HEADING.test(heading.text) || declaredRetired.has(name);
    if (name !== "status" && (isRetired || (note && note === blocks[0]))) return [{ lines, as: "superseded section" }];
    if (note && name !== "status") {
      return [{ lines: [note.lines[0], blocks.at(-1)?.lines[1] ?? note.lines[1]], as: "superseded section" }];
    }
    if (REJECTED.test(name)) return [{ lines, as: "rejected option" }];
    if (!ALTERNATIVES.test(name) && !(OPTIONS.test(name) && verdict)) return [];
    const options = page.sections.filter(
      (inner) => inner.heading.depth === heading.depth + 1 && isWithin(inner, section),
    );
    if (options.length === 0 && !ALTERNATIVES.test(name)) return rejectedItems(blocks, verdict);
    const chosen = chosenAmong(options, verdict);
    // Where the choice cannot be told, no option is called rejected.
    if (chosen.length === 0) return ALTERNATIVES.test(name) ? [{ lines, as: "rejected option" }] : [];
    return options
      .filter((option) => !chosen.includes(option))
      .map((option) => ({ lines: option.lines, as: "rejected option" }));
  });
}

/** Options may be the items of a list, each named by its opening words. */
function rejectedItems(blocks: readonly Block[], verdict: string): Facts["setAside"] {
  const items = blocks.filter(({ kind }) => kind === "item");
  const options = items
    .filter(({ depth }) => depth === items[0]?.depth)
    .map(({ text, lines }, index, all) => ({
      name: text.toLowerCase().split(/[:,.] | [(—–-]/)[0] ?? "",
      lines: [lines[0], (all[index + 1]?.lines[0] ?? (items.at(-1)?.lines[1] ?? 0) + 1) - 1] satisfies LineRange,
    }));
  const chosen = chosenAmong(options, verdict);
  if (chosen.length === 0) return [];
  return options.filter((option) => !chosen.includes(option)).map(({ lines }) => ({ lines, as: "rejected option" }));
}

function chosenAmong<Option extends { name: string }>(options: readonly Option[], verdict: string): Option[] {
  const marked = options.filter(({ name }) => CHOSEN.test(name) && !REJECTED.test(name));
  if (marked.length > 0) return marked;
  const [choice = ""] = splitSentences(verdict.toLowerCase()).map(
    (sentence) => sentence.split(/\b(?:because|over|rather than|instead of)\b/)[0],
  );
  const byLabel = options.filter(({ name }) => {
    const label = /^(?:option|alternative) \w{1,2}\b/.exec(name)?.[0];
    return label !== undefined && new RegExp(`\\b${label}\\b`).test(choice);
  });
  if (byLabel.length > 0) return byLabel;
  const said = new Set(queryTermsOf(choice));
  return options.filter(({ name }) => {
    const terms = queryTermsOf(name.replace(/^(?:option|alternative) \w{1,2}\b/, ""));
    return terms.length > 0 && terms.filter((term) => said.has(term)).length / terms.length > 0.7;
  });
}

/** Headings in a note such as: Superseded sections: "Polling", "Limits". */
function namedAsSuperseded(page: Page): Set<string> {
  const notes = [page.head, ...page.sections.map(({ blocks }) => blocks)]
    .flatMap((blocks) => blocks.filter(({ text }) => /super[sc]eded/i.test(text)))
    .flatMap(
      ({ text }) =>
        /\bsuper[sc]eded sections?:(.*)|\bsections? (["“].*) (?:is|are|was|were|has been|have been) super[sc]eded/i
          .exec(text)
          ?.slice(1) ?? [],
    );
  const quoted = notes.flatMap((note = "") => [...note.matchAll(/(?<!\b(?:under|in) )["“](\S[^"“”]*\S)["”]/g)]);
  return new Set(quoted.map(([, name = ""]) => name.toLowerCase()));
}

function isWithin(inner: Section, { lines }: Section): boolean {
  return inner.lines[0] >= lines[0] && inner.lines[0] <= lines[1];
}

function blocksUnder(page: Page, section: Section): Block[] {
  return page.sections.filter((inner) => isWithin(inner, section)).flatMap(({ blocks }) => blocks);
}

function isProse({ kind, text }: Block): boolean {
  return (kind === "paragraph" || kind === "item") && text.split(" ").length >= 3;
}

function opening({ text, lines }: Block): Statement {
  let kept = "";
  for (const sentence of splitSentences(text)) {
    if (kept && kept.length + sentence.length > LONGEST_STATEMENT) break;
    kept = `${kept} ${sentence}`.trim();
  }
  return { text: kept.slice(0, 2 * LONGEST_STATEMENT), lines };
}
