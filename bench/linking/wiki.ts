import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { drawsFrom } from "../support/generated-text.ts";

/** A team's page, five people, three services, two meetings, two decision records and seven notes. */
export const PAGES_PER_TEAM = 20;

const SYLLABLES = [..."bdfgklmnprtvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const GIVEN_NAMES = 400;
const RECORDS_PER_SMALL_LOG = 20;

type Pages = Record<string, string>;

/** A different word for each number. */
function coined(number: number, ending: string): string {
  let word = "";
  for (let rest = number + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    word += SYLLABLES[rest % SYLLABLES.length];
  return word.charAt(0).toUpperCase() + word.slice(1) + ending;
}

const slug = (name: string): string => name.toLowerCase().replaceAll(" ", "-");
const givenName = (team: number, seat: number): string => coined(((team * 5 + seat) * 37) % GIVEN_NAMES, "na");
export const personName = (team: number, seat: number): string =>
  `${givenName(team, seat)} ${coined(team * 5 + seat, "son")}`;
export const teamName = (team: number): string => coined(team, "rk");
export const serviceName = (team: number, slot: number): string => coined(team * 3 + slot, "x");
export const teamPath = (team: number): string => `teams/${slug(teamName(team))}.md`;
/** What the team's two decision records are about. */
export const decisionSubject = (team: number): string => `${coined(team, "ld").toLowerCase()} retention`;

/** One team's pages, by path. They name earlier teams by Zipf's law, so the first team's services are hubs. */
export function pagesOfTeam(team: number): Pages {
  const draw = drawsFrom(team);
  const earlier = (): number => Math.floor((team + 1) ** draw()) - 1;
  const anyService = (): string => serviceName(earlier(), Math.floor(draw() * 3));
  const anyone = (): string => personName(Math.floor(draw() * (team + 1)), Math.floor(draw() * 5));
  const [name, lead] = [teamName(team), personName(team, 0)];
  const pages: Pages = {
    [teamPath(team)]: `# ${name}\n\n${name} is a team. ${lead} leads the ${name} team.\n`,
    ...recordsOfTeam(team),
  };
  for (let seat = 0; seat < 5; seat++) {
    const person = personName(team, seat);
    const manager = seat === 0 ? personName(Math.floor(team / 8), 1) : lead;
    pages[`people/${slug(person)}.md`] =
      `# ${person}\n\n${person} is a member of [${name}](../${teamPath(team)}). ${givenName(team, seat)} reports to ${manager}.\n`;
  }
  for (let slot = 0; slot < 3; slot++) {
    const service = serviceName(team, slot);
    pages[`services/${slug(service)}.md`] =
      `# ${service}\n\nThe ${name} team owns ${service}. ${service} depends on ${anyService()}.\n\nAsk ${givenName(team, slot)} about alerts.\n`;
  }
  for (const subject of ["planning", "retro"]) {
    const day = new Date(Date.UTC(2024, 0, 1 + Math.floor(draw() * 700))).toISOString().slice(0, 10);
    pages[`meetings/${day}-${slug(name)}-${subject}.md`] =
      `# ${name} ${subject}\n\nAttendees: ${lead}, ${personName(team, 2)}, ${anyone()}\n\nWe went through the open work on ${anyService()}.\n`;
  }
  for (let note = 0; note < 7; note++) {
    const topic = coined(team * 7 + note, "m").toLowerCase();
    pages[`notes/${slug(name)}/note-${note}.md`] =
      `# Notes on ${topic}\n\nThe ${topic} rollout needs a review by ${anyone()}. It was slow while ${anyService()} was down.\n\nThe ${topic} budget is ${100 + note} euros a month.\n`;
  }
  return pages;
}

/** Half of the teams write in one long log. The rest have many short ones, whose numbers all repeat. */
function recordsOfTeam(team: number): Pages {
  const place = 2 * Math.floor(team / 2);
  const folder = team % 2 === 0 ? "decisions" : `logs/${Math.floor(place / RECORDS_PER_SMALL_LOG)}/adr`;
  const first = 1 + (team % 2 === 0 ? place : place % RECORDS_PER_SMALL_LOG);
  const subject = decisionSubject(team);
  const record = (number: number, status: string, days: number): Pages => ({
    [`${folder}/${String(number).padStart(4, "0")}-${slug(subject)}-${days}.md`]: `# ${number}. Set ${subject} to ${days} days\n\nDate: 2025-01-${days / 10 + 10}\n\n## Status\n\n${status}\n\n## Context\n\nStorage grows without end.\n\n## Decision\n\nWe will set ${subject} to ${days} days.\n`,
  });
  return {
    ...record(first, `Superseded by ADR ${first + 1}`, 30),
    ...record(first + 1, `Accepted\n\nSupersedes ADR ${first}`, 90),
  };
}

export function writePages(folder: string, pages: Pages): void {
  for (const [path, text] of Object.entries(pages)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
