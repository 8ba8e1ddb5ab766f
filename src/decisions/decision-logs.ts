import type { View } from "../access/index.ts";
import type { Settings } from "../settings/index.ts";
import { hashText } from "../text/hash.ts";
import { DECISION } from "./facts.ts";
import type { DecisionLog } from "./log/model.ts";

const LOGS_KEPT = 8;

/** The decision records of each view. Views that see the same records share one log. */
export class DecisionLogs {
  readonly #settings: Settings;
  readonly #recent = new Map<string, DecisionLog>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async of(view: View): Promise<DecisionLog> {
    const { paired_sources } = await this.#settings.read();
    const keyNow = async (): Promise<string> =>
      hashText(
        JSON.stringify([paired_sources, view.day, await seenBy(view), view.day && (await seenBy(view.on(undefined)))]),
      );
    const key = await keyNow();
    const known = this.#recent.get(key);
    if (known) return known;
    const log = await (await import("./log/load-log.ts")).loadLog(view, paired_sources);
    // Access or content may have changed while it loaded, and then the key does not describe it.
    if (key === (await keyNow())) this.#recent.set(key, log);
    for (const old of [...this.#recent.keys()].slice(0, -LOGS_KEPT)) this.#recent.delete(old);
    return log;
  }

  /** One small query, which spares a brain without records all the rest. */
  async anyAmong(view: View, documentIds?: readonly number[]): Promise<boolean> {
    const nodes = view.db.selectFrom("nodes").select("id").where("linker", "=", DECISION);
    const among = documentIds ? nodes.where("document_id", "in", [...new Set(documentIds)]) : nodes;
    return (await among.limit(1).executeTakeFirst()) !== undefined;
  }
}

/** A record's node gets a new id whenever its text changes. */
async function seenBy(view: View): Promise<unknown> {
  return view.db
    .selectFrom("nodes")
    .innerJoin("documents", "documents.id", "nodes.document_id")
    .select(["nodes.id", "date"])
    .where("linker", "=", DECISION)
    .orderBy("nodes.id")
    .execute();
}
