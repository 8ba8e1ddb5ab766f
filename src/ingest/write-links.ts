import type { Selectable } from "kysely";
import { type Db, ROWS_PER_STATEMENT, type Schema } from "../store/index.ts";
import { inBatches } from "../text/lists.ts";
import type { Linked } from "./linker.ts";

export function nodeRows(document_id: number, { nodes }: Linked): Omit<Selectable<Schema["nodes"]>, "id">[] {
  return nodes.map(({ linker, kind, name, details }) => ({
    document_id,
    linker,
    kind,
    name,
    details: JSON.stringify(details ?? null),
  }));
}

export function linkRows(document_id: number, { links }: Linked): Omit<Selectable<Schema["links"]>, "id">[] {
  return links.map(({ lines, starts, ends, details, ...link }) => ({
    ...link,
    document_id,
    first_line: lines[0],
    last_line: lines[1],
    starts: starts ?? null,
    ends: ends ?? null,
    details: JSON.stringify(details ?? null),
  }));
}

export function nameRows({ names }: Linked): Omit<Schema["link_names"], "document_id">[] {
  return names.map(({ hash, role }) => ({ name_hash: hash, role }));
}

export async function insertLinks(tx: Db, documentId: number, linked: Linked): Promise<void> {
  for (const rows of inBatches(nodeRows(documentId, linked), ROWS_PER_STATEMENT))
    await tx.insertInto("nodes").values(rows).execute();
  for (const rows of inBatches(linkRows(documentId, linked), ROWS_PER_STATEMENT))
    await tx.insertInto("links").values(rows).execute();
  const names = nameRows(linked).map((name) => ({ ...name, document_id: documentId }));
  for (const rows of inBatches(names, ROWS_PER_STATEMENT)) await tx.insertInto("link_names").values(rows).execute();
}

export async function deleteLinks(tx: Db, documentIds: readonly number[]): Promise<void> {
  await tx.deleteFrom("nodes").where("document_id", "in", documentIds).execute();
  await tx.deleteFrom("links").where("document_id", "in", documentIds).execute();
  await tx.deleteFrom("link_names").where("document_id", "in", documentIds).execute();
}
