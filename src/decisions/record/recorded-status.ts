import { posix } from "node:path";
import type { Statement, Status } from "../facts.ts";
import type { Field } from "./fields.ts";
import { type Page, verbatim } from "./page.ts";
import { commonStatus, latestStatus, listsChoices } from "./status.ts";

const STATUS_LABEL = /^(?:(?:adr|rfc|decision|document|proposal|current|approval) )?(?:status|state)$/;
const EMPTY_BOX = /^\s*[-*+] \[ \]/;
const TAG =
  "accepted|approved|implemented|proposed|draft|deferred|rejected|withdrawn|deprecated|obsolete|super[sc]eded";
const TITLE_TAG = new RegExp(`\\[(${TAG})\\]|\\((${TAG})\\)$`, "i");
const FOLDER_TAG = new RegExp(`^(${TAG})s?$`, "i");

/** The first status that can be read counts. `notes` is all that stands with it, where links are declared. */
export function recordedStatus(
  page: Page,
  fields: readonly Field[],
): { recorded: Statement | undefined; notes: Statement[] } {
  const labelled = fields.filter(
    ({ label, isSection }) => STATUS_LABEL.test(label) && !(isSection && /^(?:current )?state$/.test(label)),
  );
  const stages = fields.filter(({ label, isSection }) => label === "stage" && !isSection);
  const candidates = histories(labelled.length > 0 ? labelled : stages).flatMap((entries) => {
    const values = entries.filter(({ lines }) => !EMPTY_BOX.test(verbatim(page, lines)));
    const stated = latestStatus(values.map((value) => emphasisedChoice(page, value)));
    return stated ? [{ values, stated, known: commonStatus(stated.text) !== "unknown" }] : [];
  });
  const chosen = candidates.find(({ known }) => known) ?? candidates[0];
  // Beside a status in the header, a section of that name may be about something else.
  const notes = candidates.filter((each) => each === chosen || each.known).flatMap(({ values }) => values);
  return { recorded: chosen?.stated, notes };
}

/** A log without a status field may tag the title, or move the record to a folder such as `withdrawn/`. */
export function statusByPlace(path: string, title: string): Status {
  const tag = TITLE_TAG.exec(title) ?? FOLDER_TAG.exec(posix.basename(posix.dirname(path)));
  return commonStatus(tag?.[1] ?? tag?.[2] ?? "");
}

/** Statuses on consecutive lines, such as a table's rows, are one history. */
function histories(fields: readonly Field[]): Statement[][] {
  const found: Statement[][] = [];
  for (const { values, isSection } of fields) {
    const previous = found.at(-1);
    if (previous && !isSection && values[0] && previous.at(-1)?.lines[1] === values[0].lines[0] - 1)
      previous.push(...values);
    else found.push([...values]);
  }
  return found;
}

/** Some keep the template's list of choices, and set theirs in bold. */
function emphasisedChoice(page: Page, value: Statement): Statement {
  if (!listsChoices(value.text)) return value;
  const [choice, ...others] = [...verbatim(page, value.lines).matchAll(/\*\*([^*]+)\*\*/g)]
    .map(([, text = ""]) => text)
    .filter((text) => commonStatus(text) !== "unknown");
  return choice && others.length === 0 ? { text: choice, lines: value.lines } : value;
}
