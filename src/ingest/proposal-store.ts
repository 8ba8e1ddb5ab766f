import { enqueue, type JobKind } from "../jobs/index.ts";
import type { Db, Store } from "../store/index.ts";
import { timestamp } from "../text/time.ts";

export interface NewDraft {
  name: string;
  owner: string;
  text: string;
  content_hash: string;
  replaces: readonly number[];
}

export interface NewAlert {
  subject: { document_id: number } | { draft_id: number };
  collisions: unknown;
  /** Every document that it quotes or names. */
  documentIds: readonly number[];
}

/** Writes drafts and alerts. It checks no access: its callers do, and they read through a view. */
export class ProposalStore {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Stores a pending draft, unless its owner has one of that name. Returns whichever is stored. */
  addDraft({ replaces, ...draft }: NewDraft): Promise<{ id: number; content_hash: string }> {
    return this.#store.write(async (tx) => {
      const created = await tx
        .insertInto("drafts")
        .values({ ...draft, state: "pending", created_at: timestamp() })
        .onConflict((conflict) => conflict.doNothing())
        .returning(["id", "content_hash"])
        .executeTakeFirst();
      if (created) await addEvidence(tx, created.id, replaces, "proposes_to_replace");
      const existing = tx.selectFrom("drafts").select(["id", "content_hash"]).where("name", "=", draft.name);
      return created ?? existing.where("owner", "=", draft.owner).executeTakeFirstOrThrow();
    });
  }

  async settleDraft(id: number, error?: string): Promise<void> {
    const state = error === undefined ? "indexed" : "failed";
    await this.#store.write((tx) =>
      tx
        .updateTable("drafts")
        .set({ state, error: error ?? null })
        .where("id", "=", id)
        .execute(),
    );
  }

  async deleteDraft(id: number): Promise<void> {
    await this.#store.write((tx) => tx.deleteFrom("drafts").where("id", "=", id).execute());
  }

  /** Raises a subject's one alert and queues `delivery` with it. Returns that job's id, if one was queued. */
  raiseAlert(
    { subject, collisions, documentIds }: NewAlert,
    delivery?: JobKind<{ alertId: number }>,
  ): Promise<number | undefined> {
    const evidence = [...new Set([...documentIds, ...("document_id" in subject ? [subject.document_id] : [])])];
    return this.#store.write(async (tx) => {
      // A document deleted during the check may have been purged already, and its quotes must not come back.
      const deleted = tx
        .selectFrom("documents")
        .select("id")
        .where("id", "in", evidence)
        .where("deleted_at", "is not", null);
      if (await deleted.executeTakeFirst()) return undefined;
      const alert = await tx
        .insertInto("alerts")
        .values({ ...subject, collisions: JSON.stringify(collisions), created_at: timestamp() })
        .onConflict((conflict) => conflict.doNothing())
        .returning("id")
        .executeTakeFirst();
      if (!alert) return undefined;
      await tx
        .insertInto("alert_evidence")
        .values(evidence.map((document_id) => ({ alert_id: alert.id, document_id })))
        .execute();
      if ("draft_id" in subject) await addEvidence(tx, subject.draft_id, evidence, "collides");
      return delivery && enqueue(tx, delivery, { alertId: alert.id });
    });
  }

  async markDelivered(id: number): Promise<void> {
    await this.#store.write((tx) =>
      tx.updateTable("alerts").set({ delivered_at: timestamp() }).where("id", "=", id).execute(),
    );
  }

  queueChecks(check: JobKind<{ documentId: number }>, documentIds: readonly number[]): Promise<number[]> {
    return this.#store.write(async (tx) => {
      const jobIds: number[] = [];
      for (const documentId of documentIds) jobIds.push(await enqueue(tx, check, { documentId }, String(documentId)));
      return jobIds;
    });
  }
}

async function addEvidence(
  tx: Db,
  draft_id: number,
  documentIds: readonly number[],
  role: "proposes_to_replace" | "collides",
): Promise<void> {
  if (documentIds.length === 0) return;
  await tx
    .insertInto("draft_evidence")
    .values(documentIds.map((document_id) => ({ draft_id, document_id, role })))
    .execute();
}

/** An alert is made of quotes, so it goes with any document that it rests on. A draft holds only its author's words. */
export async function deleteAlerts(tx: Db, documentIds: readonly number[]): Promise<void> {
  const resting = tx.selectFrom("alert_evidence").select("alert_id").where("document_id", "in", documentIds);
  await tx.deleteFrom("alerts").where("id", "in", resting).execute();
}
