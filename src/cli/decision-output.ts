import type { OutputOf } from "../action/index.ts";
import type { decisionCheck, decisionGet } from "../decisions/index.ts";
import { indent, printable, styled, table } from "./terminal.ts";

export const NO_RECORDS = "No decision records found. Run `onrecord add FOLDER` on a folder of ADRs or RFCs.";

type Decision = OutputOf<typeof decisionGet>;
type Collision = OutputOf<typeof decisionCheck>["collisions"][number];

export function renderRecords(records: Decision["chain"]): string {
  if (records.length === 0) return "";
  const ids = new Map(records.map(({ source, path, id }) => [`${source}:${path}`, id]));
  const rows = records.map((record) => {
    const idOf = (path: string): string => ids.get(`${record.source}:${path}`) ?? path;
    const successors = [
      ...record.superseded_by.map(idOf),
      ...record.partly_superseded_by.map((path) => `${idOf(path)} (in part)`),
      ...record.missing_successors.map((name) => `${name} (not on record)`),
    ];
    return [record.id, record.date, record.status, record.in_force ? "yes" : "no", successors.join(", "), record.title];
  });
  return table(["ID", "DATE", "STATUS", "IN FORCE", "SUPERSEDED BY", "TITLE"], rows);
}

export function renderDecision(decision: Decision): string {
  const facts = [
    ["Recorded status", decision.recorded_status ?? "none"],
    ["In force", decision.in_force ? "yes" : "no"],
    ["In its place", decision.current.join(", ")],
    ["Successors not on record", decision.missing_successors.join(", ")],
    ["Authors at the time", decision.authors.join(", ")],
    ["Drafts that propose to replace it", decision.proposals.join(", ")],
    [
      "Inferred conflicts",
      decision.inferred_conflicts.map(({ proposal, relation }) => `${proposal} (${relation})`).join(", "),
    ],
  ].flatMap(([label, value]) => (value ? [printable(`${label}: ${value}`)] : []));
  const edges = decision.edges.map(({ from, type, to, effective, evidence }) => {
    const link = printable(`${from} ${type.replaceAll("_", " ")} ${to}${effective ? "" : " (without effect)"}`);
    return `${link}\n  ${styled("cyan", evidence.map(({ citation }) => citation).join(", "))}`;
  });
  return [
    [styled("bold", decision.title), styled("cyan", `${decision.source}:${decision.path}`), ...facts].join("\n"),
    printable(decision.summary ?? ""),
    edges.length > 0 && renderRecords(decision.chain),
    edges.join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function detailsOf({ explanation, quote, uncertainty, contacts }: Collision): string {
  const people = contacts
    .map(({ name, role, departed }) => `${name} (${role}${departed ? ", has left" : ""})`)
    .join(", ");
  return [explanation, quote.replace(/^/gm, "> "), `Uncertainty ${uncertainty}`, people && `Ask: ${people}`]
    .filter(Boolean)
    .join("\n");
}

export function renderCollisions(collisions: readonly Collision[]): string {
  return collisions
    .map(
      (collision) =>
        `${styled("yellow", collision.relation)} ${styled("bold", collision.title)}  ${styled("cyan", collision.citation)}\n${indent(printable(detailsOf(collision)), 2)}`,
    )
    .join("\n\n");
}

/** GitHub Actions workflow commands. Line breaks are encoded, so a record's text cannot start a command of its own. */
export function renderAnnotations(file: string, collisions: readonly Collision[]): string {
  const data = (text: string): string => printable(text).replace(/[%\r\n]/g, encodeURIComponent);
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);
  const place = file === "-" ? "" : `file=${property(file)},line=1,`;
  return collisions
    .map(
      (collision) =>
        `::error ${place}title=${property(`${collision.relation} ${collision.title}`)}::${data(`${detailsOf(collision)}\n${collision.citation}`)}`,
    )
    .join("\n");
}
