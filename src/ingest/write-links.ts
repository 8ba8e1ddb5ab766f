import { type Db, ROWS_PER_STATEMENT } from "../store/index.ts";
import { inBatches } from "../text/lists.ts";
import type { Linked } from "./linker.ts";

export async function insertLinks(tx: Db, document_id: number, { nodes, links }: Linked): Promise<void> {
  for (const batch of inBatches(nodes, ROWS_PER_STATEMENT)) {
    const rows = batch.map(({ linker, kind, name, details }) => ({
      document_id,
      linker,
      kind,
      name,
      details: JSON.stringify(details ?? null),
    }));
    await tx.insertInto("nodes").values(rows).execute();
  }
  for (const batch of inBatches(links, ROWS_PER_STATEMENT)) {
    const rows = batch.map(({ lines, starts, ends, details, ...link }) => ({
      ...link,
      document_id,
      first_line: lines[0],
      last_line: lines[1],
      starts: starts ?? null,
      ends: ends ?? null,
      details: JSON.stringify(details ?? null),
    }));
    await tx.insertInto("links").values(rows).execute();
  }
}

export async function deleteLinks(tx: Db, documentIds: readonly number[]): Promise<void> {
  await tx.deleteFrom("nodes").where("document_id", "in", documentIds).execute();
  await tx.deleteFrom("links").where("document_id", "in", documentIds).execute();
}
