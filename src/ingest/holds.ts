import { randomUUID } from "node:crypto";
import { storeAudience } from "../access/index.ts";
import { CATEGORIES, POLICY_VERSION, type Verdict } from "../privacy/index.ts";
import { type Db, ROWS_PER_STATEMENT, type Schema, type Store } from "../store/index.ts";
import { inBatches } from "../text/lists.ts";
import { timestamp } from "../text/time.ts";
import { deleteDocuments } from "./purge.ts";
import type { SafeText } from "./read-file.ts";
import type { Held, Screened } from "./screen-document.ts";

const VERDICT_COLUMNS = [
  "id",
  "path",
  "fingerprint",
  "category",
  "categories",
  "stage",
  "disposition",
  "reviewed_by",
] as const;
export type Hold = Pick<Schema["holds"], (typeof VERDICT_COLUMNS)[number]>;

export interface Sealed {
  sealed: string;
  expires_at: string;
}

/** Shorter lines, such as "Notes", turn up in any version. */
const SHORTEST_TELLING_LINE = 20;

export function holdsOf(store: Store, sourceId: number, paths?: readonly string[]): Promise<Hold[]> {
  return store.db
    .selectFrom("holds")
    .select(VERDICT_COLUMNS)
    .where("source_id", "=", sourceId)
    .$if(paths !== undefined, (query) => query.where("path", "in", paths ?? []))
    .execute();
}

/** The same text keeps its verdict, whatever the classifier is now. Only a mere doubt is judged again. */
export function standingVerdict({ disposition, stage, reviewed_by, category, categories }: Hold): Verdict | undefined {
  if (disposition === "allowed" || (stage === "doubt" && !reviewed_by)) return undefined;
  const others = CATEGORIES.filter((other) => other !== category && categories.split(",").includes(other));
  return { stage, categories: [category, ...others] };
}

export async function deleteHolds(tx: Db, holds: readonly { id: string }[]): Promise<void> {
  for (const batch of inBatches(holds, ROWS_PER_STATEMENT)) {
    const ids = batch.map(({ id }) => id);
    await tx.deleteFrom("holds").where("id", "in", ids).execute();
  }
}

/** Makes a document's holds match its screening, and withdraws the stored document if it has any of the held text. */
export async function recordHolds(
  tx: Db,
  source_id: number,
  { path, format, readers }: Pick<SafeText, "path" | "format" | "readers">,
  { allowed, held, released }: Screened,
  sealed: Sealed | undefined,
): Promise<void> {
  const document = await tx
    .selectFrom("documents")
    .select(["id", "audience_id"])
    .where("source_id", "=", source_id)
    .where("path", "=", path)
    .where("deleted_at", "is", null)
    .executeTakeFirst();
  const earlier = await tx
    .selectFrom("holds")
    .select([...VERDICT_COLUMNS, "audience_id", "expires_at"])
    .where("source_id", "=", source_id)
    .where("path", "=", path)
    .execute();
  const audience_id = readers ? await storeAudience(tx, readers) : ((document ?? earlier[0])?.audience_id ?? null);

  const lapsed = new Set(earlier.filter((hold) => !released.includes(hold.fingerprint)));
  for (const { verdict, fingerprint, lines } of held) {
    const place = { audience_id, first_line: lines?.[0] ?? null, last_line: lines?.[1] ?? null };
    const same = [...lapsed].find(
      (hold) => hold.fingerprint === fingerprint && hold.disposition !== "allowed" && hold.stage === verdict.stage,
    );
    if (same) {
      lapsed.delete(same);
      // A release stores the sealed capture again, so that must be the latest one.
      const payload = sealed && same.disposition === "quarantined" ? { sealed: sealed.sealed } : {};
      await tx
        .updateTable("holds")
        .set({ ...place, ...payload })
        .where("id", "=", same.id)
        .execute();
    } else {
      const { categories, ...how } = verdict;
      await tx
        .insertInto("holds")
        .values({
          ...place,
          ...how,
          ...sealed,
          id: randomUUID(),
          source_id,
          path,
          format,
          fingerprint,
          category: categories[0],
          categories: categories.join(","),
          policy: POLICY_VERSION,
          disposition: "quarantined",
          created_at: timestamp(),
        })
        .execute();
    }
  }
  await deleteHolds(tx, [...lapsed]);
  if (document && (!allowed || (await hasStored(tx, document.id, held, allowed.text))))
    await deleteDocuments(tx, [document.id]);
}

async function hasStored(tx: Db, documentId: number, held: readonly Held[], allowed: string): Promise<boolean> {
  const telling = held
    .flatMap(({ written = [] }) => written)
    .filter((line) => line.length >= SHORTEST_TELLING_LINE && !allowed.includes(line));
  if (telling.length === 0) return false;
  const versions = await tx
    .selectFrom("document_versions")
    .select("text")
    .where("document_id", "=", documentId)
    .execute();
  return versions.some(({ text }) => telling.some((line) => text.includes(line)));
}
