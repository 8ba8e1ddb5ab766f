import type { View } from "../access/index.ts";
import { type Hit, hitsAt, type LaneRequest } from "../search/index.ts";
import { currentFor, effectiveSuccessorsOf } from "./log/chain.ts";
import type { DecisionLog, DecisionRecord } from "./log/model.ts";
import { asksForStatus, asksWhyItEnded, isAboutAlternatives, isAboutThePast, recordsNamedIn } from "./question.ts";
import { locate, setAsideAt, withStanding } from "./record-hits.ts";

/** What a passage that does not hold yields to ones that match about as well. */
const PLACES_LOST = 3;
const MOST_BROUGHT_IN = 3;

/** Marks each record's standing, and puts the record in force ahead of those that it replaced. */
export async function rankByStanding(
  found: Hit[],
  { query, view, scope, limit }: LaneRequest,
  log: DecisionLog,
): Promise<Hit[]> {
  const named = recordsNamedIn(
    query,
    log,
    found.map(({ documentId }) => documentId),
  );
  const looksBack = isAboutThePast(query) || asksWhyItEnded(query) || asksForStatus(query);
  const wantsOptions = looksBack || isAboutAlternatives(query);
  const isWanted = (record: DecisionRecord): boolean => looksBack || named.includes(record);

  const hits = (await preferCurrentCopies(found, view, log, isWanted))
    .map((hit, index) => {
      const record = log.byDocument.get(hit.documentId);
      if (!record) return { hit, place: index };
      const marked = withStanding(hit, record);
      // A list of options holds the chosen one beside the others, so only that one is kept.
      const chosen = hit.blocks.filter(({ lines }) => setAsideAt(record, lines[0]) !== "rejected option");
      if (!wantsOptions && chosen.length > 0) marked.blocks = chosen;
      const setAside = setAsideAt(record, (chosen.at(-1) ?? hit.blocks.at(-1))?.lines[0] ?? hit.lines[0]);
      if (setAside) marked.notices.push(setAside);
      const partIsOut = setAside === "rejected option" ? !wantsOptions : setAside !== undefined && !looksBack;
      if (partIsOut || (!isWanted(record) && currentFor(record).length > 0)) marked.retired = true;
      const yields = partIsOut || (!isWanted(record) && !record.inForce && record.standing !== "unknown");
      return { hit: marked, place: yields ? index + PLACES_LOST + 0.5 : index };
    })
    .sort((a, b) => a.place - b.place)
    .map(({ hit }) => hit);

  const summaries = new Map<DecisionRecord, Hit[]>();
  const summaryOf = async (record: DecisionRecord): Promise<Hit[]> => {
    const inScope = await scope.documents.select("id").where("id", "=", record.documentId).executeTakeFirst();
    return inScope ? (await locate(view, record, record.summary ?? record.title)).map(({ hit }) => hit) : [];
  };
  const bestOf = async (record: DecisionRecord): Promise<Hit[]> => {
    const own = hits.find((hit) => hit.documentId === record.documentId && !hit.retired);
    if (own) return [own];
    const summary = summaries.get(record) ?? (await summaryOf(record));
    summaries.set(record, summary);
    return summary;
  };
  const ordered = new Map<number, Hit>();
  const place = (hit: Hit): void => void (ordered.has(hit.id) || ordered.set(hit.id, hit));
  const bringIn = async (records: DecisionRecord[]): Promise<void> => {
    const rank = ({ documentId }: DecisionRecord): number =>
      hits.findIndex((hit) => hit.documentId === documentId) >>> 0;
    for (const record of records.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_BROUGHT_IN))
      (await bestOf(record)).forEach(place);
  };

  // Asked about both ends of a supersession, the successor is the one that explains.
  await bringIn(named.filter((record) => named.some((other) => currentFor(other).includes(record))));
  await bringIn(named);
  const seen = new Set<DecisionRecord>();
  let answerable = 0;
  // Where a hundred replaced records match, the successors of the first few fill the page.
  const isFilled = (): boolean => [...ordered.values()].filter(({ retired }) => !retired).length >= limit;
  for (const hit of hits) {
    const record = log.byDocument.get(hit.documentId);
    if (record && answerable < limit && !(hit.retired && isFilled())) {
      const isFirst = !seen.has(record);
      seen.add(record);
      if (isFirst && !isWanted(record)) await bringIn(currentFor(record));
      place(hit);
      const inPart = effectiveSuccessorsOf(record, "supersedes_in_part").slice(0, MOST_BROUGHT_IN);
      if (isFirst) await bringIn([...currentFor(record), ...inPart]);
      for (const successor of inPart) {
        const declared = successor.older
          .find(({ to }) => to === record)
          ?.evidence.find((said) => said.record === successor);
        const statement = successor.summary ?? declared ?? successor.title;
        if ((await bestOf(successor)).length > 0)
          hit.readWith = [...(hit.readWith ?? []), ...(await locate(view, successor, statement))];
      }
    }
    place(hit);
    if (!hit.retired) answerable += 1;
  }
  return [...ordered.values()];
}

/** A successor often keeps passages word for word. Search folds such copies into one, which must be the one that holds. */
async function preferCurrentCopies(
  hits: readonly Hit[],
  view: View,
  log: DecisionLog,
  isWanted: (record: DecisionRecord) => boolean,
): Promise<Hit[]> {
  const preferred: Hit[] = [];
  for (const hit of hits) {
    const record = hit.duplicates.length > 0 ? log.byDocument.get(hit.documentId) : undefined;
    const copies = (record && !isWanted(record) ? currentFor(record) : []).flatMap(({ source, path, documentId }) =>
      hit.duplicates
        .filter((copy) => copy.source === source && copy.path === path)
        .map((copy) => ({ copy, documentId, line: copy.lines[0] })),
    );
    const [current] = copies.length > 0 ? await hitsAt(view, copies.slice(0, 1)) : [];
    if (!current) {
      preferred.push(hit);
      continue;
    }
    const { source, path, lines, score, ranks, relevance } = hit;
    const duplicates = [{ source, path, lines }, ...hit.duplicates.filter((copy) => copy !== copies[0]?.copy)];
    preferred.push({ ...current, score, ranks, relevance, duplicates });
  }
  return preferred;
}
