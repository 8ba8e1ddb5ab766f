import { posix } from "node:path";
import type { Field } from "./fields.ts";
import type { Page } from "./page.ts";

export interface Identity {
  series?: string;
  number?: number;
}

const DATED = /^(?:[a-z]+[-_])?(?:19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d/i;
const NUMBERED_NAME = /^(?:([a-z]{1,8})[-_ ]?)?(\d{1,6})(?![\da-z])/i;
const NUMBERED_TITLE = /^\[?(?:([A-Z]{2,8})[-_ ]?#?(\d{1,6})\b|(\d{1,6})(?=[.:)]\s| [–—-] ))/;
const FOLDER_PAGE = /^(?:readme|_?index|proposal|design)$/i;
const NOT_A_RECORD =
  /^(?:(?:[a-z]{2,5}|decision|record|proposal|\d+|[xn]+)[-_ .]+){0,3}(?:template|skeleton)(?:[-_ .](?:bare|minimal|short|long|full))*$|^_?(?:template\b.*|readme|index|toc|summary|log|contributing|changelog)$/i;
const SERIES = /^(?:m?adr|[a-z]?dr|rf[cd]|dec|decision|proposal|[a-z]{1,3}[ei]p)$/;
/** These name a series in some houses, and a tutorial's or a diary's pages in most. */
const EVERYDAY_WORD = /^(?:step|prep|rep|deep|tip|trip|ship|clip|chip|slip|zip|vip|wip|proposal)$/;
const LOG_FOLDER = /(?:^|[/_ -])(?:adrs?|rf[cd]s?|decisions?)(?:[_ -](?:records?|log))?\//i;
const PROPOSALS_FOLDER = /(?:^|[/_ -])(?:proposals?|enhancements?)\//i;
const RECORD_SECTION =
  /^(?:the |proposed |considered |detailed )?(?:context|decision|consequences|motivation|rationale|abstract|proposal|problem|solution|alternatives|options|specification|design|drawbacks)/;
const RECORD_FIELD = /^(?:deciders?|decision makers?|super[sc]ede[sd](?: by)?|replace[sd](?: by)?)$/;

/** A file's name without its extension. A record that has a folder to itself goes by that. */
export function stemOf(path: string): string {
  const { name, dir } = posix.parse(path);
  const folder = posix.basename(dir);
  return FOLDER_PAGE.test(name) && NUMBERED_NAME.test(folder) ? folder : name;
}

export function identityOfName(stem: string): Identity {
  const [, series, number] = (!DATED.test(stem) && NUMBERED_NAME.exec(stem)) || [];
  return number ? { series: series?.toLowerCase(), number: Number(number) } : {};
}

export function identityOfTitle(title: string): Identity {
  const [, series, numbered, bare] = (!DATED.test(title) && NUMBERED_TITLE.exec(title)) || [];
  const number = numbered ?? bare;
  return number ? { series: series?.toLowerCase(), number: Number(number) } : {};
}

export function identityOf({ path }: Page, title: string, fields: readonly Field[]): Identity {
  const inFields = fields.flatMap(({ label, values, isSection }): Identity[] => {
    const word = label.replace(/ (?:number|no|id|#)$/, "");
    if (isSection || !(SERIES.test(word) || /^(?:id|number)$/.test(word))) return [];
    const { series, number } = identityOfName(values[0]?.text.replace(/^#/, "") ?? "");
    return number === undefined ? [] : [{ series: series ?? (SERIES.test(word) ? word : undefined), number }];
  });
  const named = identityOfName(stemOf(path));
  const others = [identityOfTitle(title), ...inFields];
  // "use-2-replicas" has a number in it, but does not go by one.
  const isOwn = !named.series || SERIES.test(named.series) || /^[a-z]+[-_ ]?(?:0\d|\d{3}|\d+$)/i.test(stemOf(path));
  const clues = isOwn ? [named, ...others] : [...others, named];
  const number = clues.find((clue) => clue.number !== undefined)?.number;
  return { number, series: clues.find((clue) => clue.number === number && clue.series)?.series };
}

export function isTemplateOrIndex(path: string, title: string, { number }: Identity): boolean {
  const stem = stemOf(path);
  const isPlaceholder = /^(?:[A-Z]+[- ]?)?(?:[NX]{3,}\b|\[[^\]]*\btitle\b|\{|<[^>]*\btitle\b)/.test(title);
  const named = NOT_A_RECORD.test(stem) && (!number || /^\d+[-_ ](?:(?:adr|rfc)[-_ ])?template$/i.test(stem));
  const isZero = number === 0 && /\b(?:template|index)\b/i.test(`${stem} ${title}`);
  return named || isZero || (isPlaceholder && !number) || /(?:^|\/)[._]?templates?\//i.test(path);
}

/** Many pages have a status, and many a number. A record shows more than one sign. */
export function looksLikeRecord(
  page: Page,
  fields: readonly Field[],
  { series = "", number }: Identity,
  status: "known" | "odd" | "none",
): boolean {
  const has = (pattern: RegExp): boolean => page.sections.some(({ name }) => pattern.test(name));
  const decides =
    has(/^(?:the |proposed )?decision(?: outcome)?$/) &&
    has(/^(?:context|consequences|status|problem|background|rationale)/);
  const argues = has(/^(?:motivation|rationale)/) && has(/alternatives|^drawbacks|^specification|^proposal|design/);
  const inSeries =
    (SERIES.test(series) && !EVERYDAY_WORD.test(series)) || /^(?:adr|rfc)(?:x|[-_ ])/i.test(stemOf(page.path));
  const inLog = inSeries || LOG_FOLDER.test(page.path);
  const amongProposals = PROPOSALS_FOLDER.test(page.path);
  const isMinutes = fields.some(({ label }) => /^(?:attendees|attendance|present)$/.test(label));
  if (isMinutes && !inLog && number === undefined) return false;
  if (status === "none") return (decides || argues) && (inLog || amongProposals || number !== undefined);
  const padded = /^(?:[a-z]+[-_]?)?0\d{2}/i.test(stemOf(page.path));
  // Handbooks pad their numbers too, and sales teams keep proposals.
  const hints = [
    padded || SERIES.test(series),
    amongProposals,
    has(RECORD_SECTION) || fields.some(({ label }) => RECORD_FIELD.test(label)),
  ];
  return inSeries || decides || argues || (status === "known" && (inLog || hints.filter(Boolean).length > 1));
}
