import { type Audience, storeAudience } from "../access/index.ts";
import type { Store } from "../store/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { timestamp } from "../text/time.ts";
import { deleteDocuments } from "./purge.ts";

export interface SourceRef {
  id: number;
  name: string;
}

export interface NewSource {
  /** Tried in order; the first that is free is taken. */
  names: Iterable<string>;
  provider: "folder";
  location: string;
  owner: string;
  audience: Audience;
}

/** Writes to sources. Callers find the source in their own view first. */
export class SourceRegistry {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  create({ names, audience, ...source }: NewSource): Promise<SourceRef> {
    return this.#store.write(async (tx) => {
      await this.#store.lock(tx, "sources");
      const existing = await tx.selectFrom("sources").selectAll().where("deleted_at", "is", null).execute();
      const audience_id = await storeAudience(tx, audience);
      let taken = "";
      for (const name of names) {
        const holder = existing.find((row) => row.name === name);
        // Two processes adding one folder at the same moment make one source.
        if (holder?.location === source.location && holder.owner === source.owner) return holder;
        if (!holder) {
          const values = { ...source, name, audience_id, created_at: timestamp() };
          return tx.insertInto("sources").values(values).returning(["id", "name"]).executeTakeFirstOrThrow();
        }
        taken = name;
      }
      throw new OnrecordError(
        "conflict",
        `The name "${taken}" belongs to another source. Choose another name, or remove that source first.`,
      );
    });
  }

  async setAudience(id: number, audience: Audience): Promise<void> {
    await this.#store.write(async (tx) => {
      const audience_id = await storeAudience(tx, audience);
      await tx.updateTable("sources").set({ audience_id }).where("id", "=", id).execute();
    });
  }

  async recordSync(id: number, error?: string): Promise<void> {
    const outcome = error === undefined ? { synced_at: timestamp(), last_error: null } : { last_error: error };
    await this.#store.write((tx) => tx.updateTable("sources").set(outcome).where("id", "=", id).execute());
  }

  /** Hides the source and its documents at once, and queues the removal of their text. */
  async remove(id: number): Promise<void> {
    await this.#store.write(async (tx) => {
      await this.#store.lock(tx, `source:${id}`);
      await tx.updateTable("sources").set({ deleted_at: timestamp(), location: "" }).where("id", "=", id).execute();
      const documents = await tx
        .selectFrom("documents")
        .select("id")
        .where("source_id", "=", id)
        .where("deleted_at", "is", null)
        .execute();
      await deleteDocuments(
        tx,
        documents.map((document) => document.id),
      );
    });
  }
}
