import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { type Db, ROWS_PER_STATEMENT, type Store } from "../store/index.ts";
import { decodeContent, indexedText } from "../text/passage-text.ts";
import { termsOf } from "../text/terms.ts";

interface StoredPassage {
  id: number;
  owner: number;
  vector_key: string;
  content: string;
  title: string | null;
  path: string;
}

/** Makes the search index again from the passages and vectors. It is one transaction, so searches never meet half. */
export function rebuildIndexes(store: Store): Promise<{ passages: number }> {
  return store.write((tx) => indexEverything(tx, store));
}

export async function indexEverything(
  tx: Db,
  store: Pick<Store, "resetIndex" | "keywords">,
): Promise<{ passages: number }> {
  await store.resetIndex(tx);
  let passages = 0;
  for (const era of ["present", "past"] as const) {
    for (let after: number | undefined = Number.MIN_SAFE_INTEGER; after !== undefined; ) {
      const rows: StoredPassage[] = await passagesAfter[era](tx, after);
      const analysed = rows.map(({ id, owner, vector_key, content, title, path }) => {
        const terms = termsOf(indexedText({ ...decodeContent(content), title }, path));
        return { id, owner, vectorKey: vector_key, terms };
      });
      await store.keywords.add(tx, era, analysed);
      passages += rows.length;
      after = rows.at(-1)?.id;
      await yieldToEventLoop();
    }
  }
  return { passages };
}

const passagesAfter = {
  present: (tx: Db, after: number): Promise<StoredPassage[]> =>
    tx
      .selectFrom("passages")
      .innerJoin("documents", "documents.id", "passages.document_id")
      .select(["passages.id", "document_id as owner", "vector_key", "content", "title", "path"])
      .where("passages.id", ">", after)
      .orderBy("passages.id")
      .limit(ROWS_PER_STATEMENT)
      .execute(),
  past: (tx: Db, after: number): Promise<StoredPassage[]> =>
    tx
      .selectFrom("past_passages")
      .innerJoin("past_versions", "past_versions.version_id", "past_passages.version_id")
      .innerJoin("documents", "documents.id", "past_passages.document_id")
      .select(["past_passages.id", "past_passages.version_id as owner", "vector_key", "content"])
      .select(["past_versions.title", "path"])
      .where("past_passages.id", ">", after)
      .orderBy("past_passages.id")
      .limit(ROWS_PER_STATEMENT)
      .execute(),
};
