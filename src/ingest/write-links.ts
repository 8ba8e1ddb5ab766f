import type { Selectable } from "kysely";
import type { Db, Schema, Store } from "../store/index.ts";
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

export async function insertLinks(tx: Db, store: Store, documentId: number, linked: Linked): Promise<void> {
  await store.insertRows(tx, "nodes", nodeRows(documentId, linked));
  await store.insertRows(tx, "links", linkRows(documentId, linked));
  const names = nameRows(linked).map((name) => ({ ...name, document_id: documentId }));
  await store.insertRows(tx, "link_names", names);
}

export async function deleteLinks(tx: Db, documentIds: readonly number[]): Promise<void> {
  await tx.deleteFrom("nodes").where("document_id", "in", documentIds).execute();
  await tx.deleteFrom("links").where("document_id", "in", documentIds).execute();
  await tx.deleteFrom("link_names").where("document_id", "in", documentIds).execute();
}
