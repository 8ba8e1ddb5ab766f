import type { OutputOf } from "../action/index.ts";
import type { listSources, SyncReport } from "../sources/index.ts";
import { groupBy } from "../text/lists.ts";
import { printable, shortTime, styled, table } from "./terminal.ts";

export const NO_SOURCES = "No sources yet. Run `onrecord add FOLDER`.";
const PATHS_SHOWN_PER_REASON = 5;

export function renderReport({
  queued,
  source,
  added,
  updated,
  removed,
  unchanged,
  skipped,
  warnings,
  held,
}: SyncReport): string {
  if (queued) return `${styled("bold", source)}: queued for a running server or worker`;
  const lines = [
    `${styled("bold", source)}: ${added} added, ${updated} updated, ${removed} removed, ${unchanged} unchanged`,
  ];
  for (const [reason, files] of [
    ...groupBy(skipped, (file) => `skipped (${file.reason})`),
    ...groupBy(
      held.map(({ path, category, lines }) => ({ category, path: lines ? `${path}#L${lines[0]}-L${lines[1]}` : path })),
      ({ category }) => `held by the privacy screen (${category})`,
    ),
    ...groupBy(warnings, (file) => `note (${file.reason})`),
  ]) {
    const shown = files.slice(0, PATHS_SHOWN_PER_REASON).map((file) => file.path);
    const more = files.length > shown.length ? ` and ${files.length - shown.length} more (--json lists all)` : "";
    lines.push(printable(`  ${reason}: ${shown.join(", ")}${more}`));
  }
  return lines.join("\n");
}

export function renderSources({ sources }: OutputOf<typeof listSources>): string {
  if (sources.length === 0) return NO_SOURCES;
  return table(
    ["name", "documents", "visible to", "synced", "location"],
    sources.map((source) => [
      source.name,
      String(source.documents),
      source.visibility === "organisation"
        ? "organisation"
        : [...new Set([source.owner, ...source.audience])].join(", "),
      source.error ? "failed" : source.synced_at ? shortTime(source.synced_at) : "not yet",
      source.location ?? "",
    ]),
  );
}
