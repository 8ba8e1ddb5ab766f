import { randomUUID } from "node:crypto";
import type { Selectable } from "kysely";
import type { EventLog } from "../../events/index.ts";
import type { Schema, Store } from "../../store/index.ts";
import { MINUTE_MS, timestamp } from "../../text/time.ts";
import { logUndelivered, writeEmail } from "./changes.ts";

type Draft = Selectable<Schema["email_drafts"]>;
type Delivery = NonNullable<Draft["delivery"]>;

const LEASE = "lease";
const LEASE_MS = 5 * MINUTE_MS;
const MOST_AT_ONCE = 200;

/** The mailbox's own bookkeeping: how far it has read, what it has filed, and the state of each delivery. */
export class MailboxStore {
  readonly #store: Store;
  readonly #events: EventLog;

  constructor(store: Store, events: EventLog) {
    this.#store = store;
    this.#events = events;
  }

  async cursor(name: string): Promise<string | undefined> {
    const row = this.#store.db.selectFrom("email_cursors").select("value").where("name", "=", name);
    return (await row.executeTakeFirst())?.value;
  }

  async saveCursor(name: string, value: string): Promise<void> {
    await this.#store.write((tx) =>
      tx
        .insertInto("email_cursors")
        .values({ name, value })
        .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
        .execute(),
    );
  }

  /** Runs `work` unless another process is at it. The lease of one that died runs out. */
  async alone(work: () => Promise<void>): Promise<boolean> {
    const value = `${timestamp(LEASE_MS)} ${randomUUID()}`;
    const isOurs = await writeEmail(this.#store, async (tx) => {
      const held = await tx.selectFrom("email_cursors").select("value").where("name", "=", LEASE).executeTakeFirst();
      if (held && held.value > timestamp()) return false;
      await tx.deleteFrom("email_cursors").where("name", "=", LEASE).execute();
      await tx.insertInto("email_cursors").values({ name: LEASE, value }).execute();
      return true;
    });
    if (!isOurs) return false;
    try {
      await work();
    } finally {
      await this.#store.write((tx) =>
        tx.deleteFrom("email_cursors").where("name", "=", LEASE).where("value", "=", value).execute(),
      );
    }
    return true;
  }

  /** Those whose copy should leave the Drafts folder. */
  outdatedCopies(): Promise<Pick<Draft, "id" | "message_id">[]> {
    return this.#store.db
      .selectFrom("email_drafts")
      .select(["id", "message_id"])
      .where("filed", "=", "drafts")
      .where("status", "!=", "pending")
      .limit(MOST_AT_ONCE)
      .execute();
  }

  async markFiled(id: number, filed: Draft["filed"]): Promise<void> {
    await this.#store.write((tx) => tx.updateTable("email_drafts").set({ filed }).where("id", "=", id).execute());
  }

  deliveries(state: Delivery): Promise<Pick<Draft, "id" | "delivery_at">[]> {
    const drafts = this.#store.db.selectFrom("email_drafts").select(["id", "delivery_at"]);
    return drafts.where("delivery", "=", state).orderBy("id").limit(MOST_AT_ONCE).execute();
  }

  /** Moves a delivery on, if it is still in the state `from`. Of two that try, one succeeds. */
  async moveDelivery(id: number, from: Delivery, to: Delivery, error: string | null = null): Promise<boolean> {
    const hasMoved = await writeEmail(this.#store, async (tx) => {
      const moved = await tx
        .updateTable("email_drafts")
        .set({ delivery: to, delivery_error: error, delivery_at: timestamp() })
        .where("id", "=", id)
        .where("delivery", "=", from)
        .returning(["thread_id", "event_id", "status"])
        .executeTakeFirst();
      if (moved && (to === "failed" || to === "cancelled")) await logUndelivered(tx, this.#events, [moved]);
      // The customer may have no reply, so a person must look.
      if (moved && (to === "failed" || to === "unknown" || to === "cancelled")) {
        await tx
          .updateTable("email_threads")
          .set((eb) => ({ status: "open", revision: eb("revision", "+", 1), updated_at: timestamp() }))
          .where("id", "=", moved.thread_id)
          .where("status", "=", "answered")
          .execute();
      }
      return moved !== undefined;
    });
    // A power cut that undid this would send the mail again.
    if (to === "sending") await this.#store.flushToDisk();
    return hasMoved;
  }
}
