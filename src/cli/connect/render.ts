import type { OutputOf } from "../../action/index.ts";
import type {
  brainHealth,
  identityList,
  providerList,
  providerRequest,
  sourceGet,
  sourcePilot,
  sourceTest,
} from "../../connections/index.ts";
import { renderReport } from "../source-output.ts";
import { plural, printable, shortTime, styled, table } from "../terminal.ts";

const when = (time: string | null, otherwise: string): string => (time ? shortTime(time) : otherwise);

export function renderProviders({ providers }: OutputOf<typeof providerList>): string {
  const rows = providers.map(({ name, readiness, sources, credential_fields }) => [
    name,
    readiness.replace("_", " "),
    sources.join(", "),
    credential_fields.flatMap(({ required, variable }) => (required ? variable : [])).join(", "),
  ]);
  return `${table(["provider", "readiness", "sources", "credentials"], rows)}\nRun \`onrecord connect PROVIDER\`.`;
}

export function renderChecks({ checks }: OutputOf<typeof sourceTest>): string {
  return checks
    .map(
      ({ ok, name, detail }) =>
        `${ok ? styled("green", "ok    ") : styled("red", "failed")} ${printable(`${name}: ${detail}`)}`,
    )
    .join("\n");
}

export function renderPilot(pilot: OutputOf<typeof sourcePilot>): string {
  const rows = pilot.stored.map(({ date, title, path, restricted }) => [
    date,
    restricted ? "its readers" : "the source's audience",
    title ?? "",
    path,
  ]);
  return [
    ...(rows.length > 0 ? [table(["date", "visible to", "title", "path"], rows)] : []),
    renderReport(pilot),
    ...pilot.unknown_readers.map((reason) => printable(`  hidden from everyone: ${reason}`)),
  ].join("\n");
}

export function renderSource({ connection, sync, ...source }: OutputOf<typeof sourceGet>): string {
  const { progress } = sync;
  const far = progress
    ? `, ${progress.collections_done} of ${progress.collections} done, ${plural(progress.pages, "page")}`
    : "";
  const fields = {
    status: source.status + (sync.state === "idle" ? "" : ` (sync ${sync.state}${far})`),
    provider: source.provider,
    documents: `${source.documents}, and ${source.held} held`,
    synced: when(source.synced_at, "not yet"),
    ...(connection ? connection.config : { location: source.location }),
    ...(connection && {
      "next sync": when(source.next_sync_at, connection.paused ? "when resumed" : "on request"),
      credentials: connection.credentials.map(({ name, origin }) => `${name} (${origin})`).join(", "),
      events: connection.events_path,
    }),
    "next step": source.next_step,
  };
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : printable(`  ${name.padEnd(16)} ${[value].flat().join(", ")}`),
  );
  return [styled("bold", source.source), ...lines].join("\n");
}

export function renderHealth({
  sources,
  queues,
  pending_proposals,
  classifier,
  steps,
}: OutputOf<typeof brainHealth>): string {
  const rows = sources.map(({ source, provider, status, documents, held, synced_at }) => [
    source,
    provider,
    status,
    String(documents),
    String(held),
    when(synced_at, "not yet"),
  ]);
  return [
    ...(rows.length > 0 ? [table(["source", "provider", "status", "documents", "held", "synced"], rows), ""] : []),
    `Jobs: ${queues.jobs_queued} queued, ${queues.jobs_running} running, ${queues.jobs_dead} gave up. Syncs under way: ${queues.syncs}.`,
    printable(
      `Pending proposals: ${pending_proposals}. Classifier: ${classifier.name} (${classifier.status.replace("_", " ")}).`,
    ),
    ...steps.map((step, index) => printable(`${index === 0 ? "Next" : "Then"}: ${step}`)),
  ].join("\n");
}

export function renderIdentities({ identities }: OutputOf<typeof identityList>): string {
  if (identities.length === 0) return "None. Accounts show here once a sync has met restricted content.";
  return table(
    ["identity", "name", "principal", "matched by"],
    identities.map(({ identity, name, principal, matched_by, exists }) => [
      identity,
      name ?? "",
      principal ? `${principal}${exists ? "" : " (not here yet)"}` : "nobody",
      matched_by ?? "",
    ]),
  );
}

export function renderReply({ status, body, truncated, withheld, next }: OutputOf<typeof providerRequest>): string {
  const shown =
    withheld.length > 0
      ? `Withheld by the privacy screen (${withheld.join(", ")}).`
      : typeof body === "string"
        ? body
        : JSON.stringify(body, null, 2);
  const notes = [`status ${status}`, truncated && "cut short", next && `next: ${next}`].filter(Boolean).join("; ");
  return `${printable(shown)}\n${styled("dim", notes)}`;
}
