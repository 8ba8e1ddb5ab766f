import { sql } from "kysely";
import type { View } from "../access/index.ts";
import type { Settings } from "../settings/index.ts";
import { hashText } from "../text/hash.ts";
import { RecentValues } from "../text/recent-values.ts";
import { WorkTurns } from "../text/work-turns.ts";
import { DECISION } from "./facts.ts";
import type { DecisionLog } from "./log/model.ts";

const LOGS_KEPT = 8;
const VIEWS_KEPT = 500;

/** The decision records of each view. Views that see the same records share one log. */
export class DecisionLogs {
  readonly #settings: Settings;
  /** By the fingerprint of their records. */
  readonly #logs = new RecentValues<DecisionLog>(LOGS_KEPT);
  /** By a view's rules: the fingerprint that it had at a revision. */
  readonly #lastSeen = new RecentValues<{ revision: number; fingerprint: string }>(VIEWS_KEPT);
  readonly #loading = new WorkTurns();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async of(view: View): Promise<DecisionLog> {
    const { paired_sources } = await this.#settings.read();
    const { sql: rules, parameters } = view.db.selectFrom("documents").select("id").compile();
    const viewKey = hashText(JSON.stringify([paired_sources, rules, parameters]));
    // Read first, so that what is kept is never older than its revision says.
    const revision = await view.revision();
    const last = this.#lastSeen.get(viewKey);
    const kept = last && this.#logs.get(last.fingerprint);
    if (kept && (last.revision === revision || (await this.#holdsSince(last.revision, kept, view)))) {
      this.#lastSeen.set(viewKey, { ...last, revision });
      return kept;
    }

    const fingerprint = await fingerprintOf(view, paired_sources);
    return this.#loading.take(fingerprint, async () => {
      const known = this.#logs.get(fingerprint);
      const log = known ?? (await (await import("./log/load-log.ts")).loadLog(view, paired_sources));
      // Access or content may have changed while it loaded, and then the fingerprint does not describe it.
      if (
        known ||
        revision === (await view.revision()) ||
        fingerprint === (await fingerprintOf(view, paired_sources))
      ) {
        this.#logs.set(fingerprint, log);
        this.#lastSeen.set(viewKey, { revision, fingerprint });
      }
      return log;
    });
  }

  /** One small query, which spares a brain without records all the rest. */
  async anyAmong(view: View, documentIds?: readonly number[]): Promise<boolean> {
    const nodes = view.db.selectFrom("nodes").select("id").where("linker", "=", DECISION);
    const among = documentIds ? nodes.where("document_id", "in", [...new Set(documentIds)]) : nodes;
    return (await among.limit(1).executeTakeFirst()) !== undefined;
  }

  /** Most changes, as during an import, are to documents that neither were nor are records. */
  async #holdsSince(revision: number, { byDocument }: DecisionLog, view: View): Promise<boolean> {
    const changed = view.day ? "everything" : await view.changedSince(revision);
    return (
      changed !== "everything" && !changed.some((id) => byDocument.has(id)) && !(await this.anyAmong(view, changed))
    );
  }
}

async function fingerprintOf(view: View, pairs: readonly string[]): Promise<string> {
  return hashText(
    JSON.stringify([pairs, view.day, await seenBy(view), view.day && (await seenBy(view.on(undefined)))]),
  );
}

/** A record's node gets a new id whenever its text changes. */
async function seenBy(view: View): Promise<string[] | undefined> {
  const { records } = await view.db
    .selectFrom("nodes")
    .innerJoin("documents", "documents.id", "nodes.document_id")
    .select(sql<string | null>`string_agg(cast(nodes.id as text) || ' ' || date, ',')`.as("records"))
    .where("linker", "=", DECISION)
    .executeTakeFirstOrThrow();
  return records?.split(",").sort();
}
