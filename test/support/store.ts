import { onTestFinished } from "vitest";
import { storeAudience } from "../../src/access/index.ts";
import { openStore, ROWS_PER_STATEMENT } from "../../src/store/index.ts";
import { inBatches } from "../../src/text/lists.ts";
import { scratchFolder } from "./brain.ts";
import { databaseEnv } from "./database.ts";

/** A place for a store on the database under test, where none has been opened yet. */
export async function storeLocation() {
  return { home: scratchFolder(), databaseUrl: (await databaseEnv()).ONRECORD_DATABASE_URL };
}

/** Opens a store, by default a new one, until the test ends. */
export async function openTestStore(location?) {
  const store = await openStore(location ?? (await storeLocation()));
  onTestFinished(() => store.close());
  return store;
}

/** Stores `{terms?, key?}` passages as one document of a new source, and returns their ids in order. */
export function storePassages(store, source, audience, passages): Promise<number[]> {
  const now = new Date().toISOString();
  return store.write(async (tx) => {
    const insert = (table, rows) => tx.insertInto(table).values(rows).returning("id").execute();
    const [{ id: source_id }] = await insert("sources", {
      name: source,
      provider: "folder",
      location: source,
      owner: "owner",
      created_by: "owner",
      audience_id: await storeAudience(tx, audience),
      created_at: now,
    });
    const [{ id: document_id }] = await insert("documents", {
      source_id,
      path: "page.md",
      format: "markdown",
      pipeline: "test",
      date: now,
      date_origin: "first_seen",
      outdated: 0,
      content_hash: source,
      passage_count: passages.length,
      term_count: 0,
      first_seen_at: now,
    });
    const ids = [];
    const place = { document_id, first_line: 1, last_line: 1, started_at: now, content: "" };
    for (const batch of inBatches(passages, ROWS_PER_STATEMENT)) {
      const rows = batch.map(({ terms = [], key = "" }) => ({ ...place, term_count: terms.length, vector_key: key }));
      ids.push(...(await insert("passages", rows)).map(({ id }) => id).sort((a, b) => a - b));
    }
    await store.keywords.add(
      tx,
      "present",
      passages.map(({ terms = [], key = "" }, index) => ({
        id: ids[index],
        owner: document_id,
        vectorKey: key,
        terms,
      })),
    );
    return ids;
  });
}
