import type { DocumentToLink } from "../../ingest/index.ts";
import { parseDate } from "../../text/dates.ts";
import type { Declaration, Facts, Statement } from "../facts.ts";
import { declarationsOf } from "./declarations.ts";
import { type Field, fieldsOf } from "./fields.ts";
import { identityOf, isTemplateOrIndex, looksLikeRecord, stemOf } from "./identity.ts";
import { type Page, pageOf } from "./page.ts";
import { recordedStatus, statusByPlace } from "./recorded-status.ts";
import { outcomeOf, setAsideIn, summaryOf } from "./sections.ts";
import { commonStatus, listsChoices } from "./status.ts";

const AUTHOR_LABEL =
  /^(?:authors?|deciders?|decision makers?|(?:proposed|decided|written|created) by|champions?|drivers?|owners?)$/;
const DECIDED_LABEL =
  /^(?:resolution|(?:date )?(?:decided|accepted|approved|adopted)(?: on| date)?|(?:decision|approval|effective) date)$/;
const ANCHOR =
  /^\.\. _`?([^:`]+)`?:\s*$|^\[\[([\w:.-]+)\]\]$|^\[#([\w:.-]+)\]$|^\(([\w:. -]+)\)=$|^(?:id|slug): *["']?([\w/-]+)/;
const LONGEST_STATUS = 200;
const MOST_AUTHORS = 20;

export interface ReadRecord {
  page: Page;
  facts: Facts;
  declarations: Declaration[];
}

/** Undefined for a document that is no decision record. */
export function readRecord(document: DocumentToLink): ReadRecord | undefined {
  const page = pageOf(document);
  const fields = fieldsOf(page);
  const title = titleOf(page, document.outline.title);
  const identity = identityOf(page, title.text, fields);
  const { recorded, notes } = recordedStatus(page, fields);
  const status = recorded ? commonStatus(recorded.text) : statusByPlace(page.path, title.text);
  if (isTemplateOrIndex(page.path, title.text, identity) || listsChoices(recorded?.text ?? "")) return undefined;
  if (!looksLikeRecord(page, fields, identity, !recorded ? "none" : status === "unknown" ? "odd" : "known"))
    return undefined;

  const declarations = declarationsOf(page, fields, notes, status);
  // "Accepted", and under it "Superseded by 7": the later line is the status.
  const replaced = declarations.find(
    ({ type, by, form }) => type === "supersedes" && by === "older" && form === "status",
  );
  const standing = replaced && ["draft", "proposed", "accepted", "unknown"].includes(status) ? replaced : recorded;
  const facts: Facts = {
    ...identity,
    title,
    status: replaced && standing === replaced ? "superseded" : status,
    recorded: standing && { text: standing.text.slice(0, LONGEST_STATUS), lines: standing.lines },
    decided: valuesOf(fields, DECIDED_LABEL)
      .map(({ text }) => parseDate(text))
      .find(Boolean),
    authors: authorsIn(fields),
    labels: page.lines.slice(0, title.lines[0] + 1).flatMap((line) => ANCHOR.exec(line)?.slice(1).find(Boolean) ?? []),
    summary: summaryOf(page),
    outcome: outcomeOf(page),
    setAside: setAsideIn(page),
  };
  return { page, facts, declarations };
}

function titleOf(page: Page, stated: string | undefined): Statement {
  const block = page.head.find(({ kind, text }) => (stated ? text.endsWith(stated) : kind === "heading"));
  const text = stated ?? block?.text ?? stemOf(page.path);
  const line = Math.max(1, page.lines.findIndex((candidate) => candidate.includes(text)) + 1);
  return { text, lines: block?.lines ?? [line, line] };
}

function valuesOf(fields: readonly Field[], label: RegExp): Statement[] {
  return fields.filter((field) => label.test(field.label)).flatMap(({ values }) => values);
}

function authorsIn(fields: readonly Field[]): string[] {
  const names = valuesOf(fields, AUTHOR_LABEL)
    .flatMap(({ text }) => text.replace(/<[^<>]*>|\([^()]*\)/g, ",").split(/[,;&]| and /))
    .map((name) => name.trim())
    .filter(
      (name) =>
        /\p{L}/u.test(name) && name.split(" ").length <= 5 && !/^(?:jr|sr|tbd|n\/a|none)\.?$|[{}[\]]/i.test(name),
    );
  return [...new Set(names)].slice(0, MOST_AUTHORS);
}
