import { z } from "zod";
import { LOCAL_USER, type Principal, type View } from "../access/index.ts";
import type { ProposalStore, SyncListener } from "../ingest/index.ts";
import { handleJob, type JobHandler, type JobRunner } from "../jobs/index.ts";
import type { Settings } from "../settings/index.ts";
import type { Checked } from "./check/check-proposal.ts";
import { DECISION } from "./facts.ts";
import type { CheckServices } from "./services.ts";

const CHECK = { name: "check_proposal", payload: z.object({ documentId: z.number() }) };
const DELIVER = { name: "deliver_alert", payload: z.object({ alertId: z.number() }) };
/** A sync waits for this many checks. A larger backlog is left to `serve` or `worker`. */
const MOST_AWAITED = 10;

interface AlertParts {
  env: NodeJS.ProcessEnv;
  settings: Settings;
  proposals: ProposalStore;
  viewFor(principal: Principal): View;
  assembled(): CheckServices & { jobs: JobRunner };
}

/** Raises one alert for each proposal that collides, and sends it on. */
export class Alerts {
  readonly #parts: AlertParts;

  constructor(parts: AlertParts) {
    this.#parts = parts;
  }

  readonly onSync: SyncListener = async (source, { added, updated }, { signal }) => {
    const changed = new Set([...added, ...updated]);
    if (changed.size === 0) return;
    const records = await this.#parts
      .viewFor(LOCAL_USER)
      .db.selectFrom("nodes")
      .innerJoin("documents", "documents.id", "nodes.document_id")
      .select(["document_id", "path"])
      .where("linker", "=", DECISION)
      .where("source_id", "=", source.id)
      .where((eb) => eb.or(["draft", "proposed"].map((status) => eb("details", "like", `%"status":"${status}"%`))))
      .execute();
    const ids = records.filter(({ path }) => changed.has(path)).map((record) => record.document_id);
    if (ids.length === 0) return;
    const jobIds = await this.#parts.proposals.queueChecks(CHECK, ids);
    if (jobIds.length <= MOST_AWAITED) for (const id of jobIds) await this.#attempt(id, signal);
  };

  jobs(): JobHandler[] {
    return [
      handleJob(CHECK, ({ documentId }, { signal }) => this.#checkRecord(documentId, signal)),
      handleJob(DELIVER, async ({ alertId }, { signal }) => {
        const { env, settings, viewFor, proposals } = this.#parts;
        const groups = (await settings.read()).alert_webhook_groups;
        const audience = viewFor({ name: "alert webhook", kind: "agent", owner: null, roles: [], groups });
        const { deliverAlert } = await import("./deliver-alert.ts");
        if (await deliverAlert(audience, alertId, env, signal)) await proposals.markDelivered(alertId);
      }),
    ];
  }

  async raise(
    subject: { document_id: number } | { draft_id: number },
    found: Checked["collisions"],
    signal: AbortSignal,
  ): Promise<void> {
    if (found.length === 0) return;
    // Who owns a thing is known from other documents, which are not this alert's evidence.
    const collisions = found.map((collision) => ({
      ...collision,
      contacts: collision.contacts.filter(({ evidence }) => !evidence),
    }));
    const documentIds = found.flatMap(({ documentId, named }) => [documentId, ...named]);
    const delivery = this.#parts.env.ONRECORD_ALERT_WEBHOOK_URL ? DELIVER : undefined;
    const jobId = await this.#parts.proposals.raiseAlert({ subject, collisions, documentIds }, delivery);
    if (jobId !== undefined) await this.#attempt(jobId, signal);
  }

  /** A job that fails stays queued for a worker, and does not fail the sync or the save. */
  async #attempt(id: number, signal: AbortSignal): Promise<void> {
    await this.#parts.assembled().jobs.runNext({ signal, advance: () => {} }, { id });
  }

  async #checkRecord(documentId: number, signal: AbortSignal): Promise<void> {
    const services = this.#parts.assembled();
    const view = this.#parts.viewFor(LOCAL_USER);
    const own = (await services.decisions.of(view)).byDocument.get(documentId);
    const raised = await view.db
      .selectFrom("alerts")
      .select("id")
      .where("document_id", "=", documentId)
      .executeTakeFirst();
    if (!own || raised || !["draft", "proposed"].includes(own.status)) return;
    // A collision with a narrower record would hide the whole alert from the proposal's own readers.
    const narrowed = await view.db
      .selectFrom("documents")
      .select(["id", "audience_id"])
      .where("audience_id", "is not", null)
      .execute();
    const audience = narrowed.find(({ id }) => id === documentId)?.audience_id;
    const closed = new Set(narrowed.filter(({ audience_id }) => audience_id !== audience).map(({ id }) => id));
    const { paired_sources } = await this.#parts.settings.read();
    const sources = new Set([
      own.source,
      ...paired_sources
        .map((pair) => pair.split(":"))
        .filter((pair) => pair.includes(own.source))
        .flat(),
    ]);
    const { checkProposal, textOf } = await import("./check/check-proposal.ts");
    const { collisions } = await checkProposal(
      {
        text: await textOf(view, own),
        own,
        source: sources.size === 1 ? own.source : undefined,
        admits: (record) => sources.has(record.source) && !closed.has(record.documentId),
      },
      view,
      services,
      signal,
    );
    await this.raise({ document_id: documentId }, collisions, signal);
  }
}
