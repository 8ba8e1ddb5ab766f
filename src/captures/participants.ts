import type { z } from "zod";
import { actingFor, type Directory, type Principal } from "../access/index.ts";
import { participantSchema } from "./fields.ts";
import { isWebhook } from "./webhook.ts";

type Participant = z.infer<typeof participantSchema>;

const ADDRESS = /[^\s<>,;:"]+@[^\s<>,;"]+/;

/** Whoever a sender's metadata lists as present. An entry that cannot be read still narrows, and admits nobody. */
export function participantsIn(metadata: Record<string, unknown>): Participant[] {
  return Object.entries(metadata)
    .filter(([key]) => /^(?:participants|attendees|speakers)$/i.test(key))
    .flatMap(([, listed]): unknown[] => (typeof listed === "string" ? listed.split(/[,;]/) : [listed ?? []].flat()))
    .map((participant) => participantSchema.catch("").parse(participant));
}

export function displayNameOf(participant: Participant): string {
  const written = typeof participant === "string" ? participant : (participant.name ?? "");
  return written
    .replace(ADDRESS, "")
    .replace(/[\s<>",]+/g, " ")
    .trim();
}

/** The importer, and the participants who are known here by that very address or name. A display name admits nobody. */
export async function readersAmong(
  participants: readonly Participant[],
  caller: Principal,
  directory: Directory,
): Promise<string[] | undefined> {
  if (participants.length === 0) return undefined;
  const written = participants.map((participant) =>
    typeof participant === "string" ? participant.trim() : (participant.email ?? ""),
  );
  const addresses = new Set(written.map((participant) => ADDRESS.exec(participant)?.[0].toLowerCase()));
  const known = (await directory.members())
    .filter(({ kind, name }) => kind === "person" && (written.includes(name) || addresses.has(name.toLowerCase())))
    .map(({ name }) => name);
  // A webhook's owner was not in the meeting, and sees it only when nobody else could.
  const importer = isWebhook(caller) && known.length > 0 ? [] : [actingFor(caller)];
  return [...new Set([...known, ...importer])].sort();
}
