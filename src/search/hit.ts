import { MEMORY_SOURCE, type View } from "../access/index.ts";
import type { Bar, Standing } from "../action/index.ts";
import type { Place } from "../text/citation.ts";
import { collapseSpace, fold } from "../text/fold.ts";
import { groupBy } from "../text/lists.ts";
import { breadcrumb, decodeContent, type PassageInContext, readableText } from "../text/passage-text.ts";
import { decodeSourcePolicy, documentBar, type SourcePolicy } from "./source-policy.ts";

/** Below this, equal text ("Accepted", "None.") means different things under different headings. */
const SHORTEST_SELF_CONTAINED = 80;

export interface Candidate {
  id: number;
  /** Its rank in each lane that found it, from 1. */
  ranks: Record<string, number>;
  /** Orders one search's hits; means nothing across searches. */
  score: number;
}

/** A passage that a search found. */
export interface Hit extends Candidate, Place, PassageInContext {
  documentId: number;
  /** The version of the document that `lines` count in. */
  versionId: number;
  date: string;
  dateOrigin: "document" | "git" | "first_seen";
  outdated: boolean;
  url: string | null;
  provider: string;
  place: string | null;
  type: "memory" | "document";
  /** For memory, which its ranking policy fills in. `restsOn` names the sources of its evidence. */
  entry?: { stale: boolean; reviewed: boolean; restsOn?: string[] };
  policy: SourcePolicy;
  /** Why it may be listed but must not answer. */
  barred?: Bar;
  /** Reasons for caution, which ranking policies add. */
  notices: string[];
  decision?: Standing;
  /** The other documents that its notices and its standing name. */
  named?: number[];
  /** It no longer holds and the query is not about the past, so it may be listed but must not answer. */
  retired?: true;
  /** What must be read with it, such as the record that replaced a part of its own. */
  readWith?: { hit: Hit; lines: Place["lines"]; text: string }[];
  /** The reranker's logit, when it read this passage. */
  relevance?: number;
  /** Other places that hold the same text. */
  duplicates: Place[];
}

/** Keeps the candidates' order. One that was deleted since its lane ran drops out. */
export async function loadHits(view: View, candidates: readonly Candidate[]): Promise<Hit[]> {
  if (candidates.length === 0) return [];
  // On a past day each table is a union, which a join would make the database read whole.
  const passages = await view.db
    .selectFrom("passages")
    .select(["id", "document_id", "first_line", "last_line", "content"])
    .where(
      "id",
      "in",
      candidates.map(({ id }) => id),
    )
    .execute();
  const documents = await loadDocuments(view, [...new Set(passages.map(({ document_id }) => document_id))]);
  const byId = new Map(passages.map((passage) => [passage.id, passage]));
  return candidates.flatMap((candidate): Hit[] => {
    const passage = byId.get(candidate.id);
    const row = passage && documents.get(passage.document_id);
    if (!passage || !row) return [];
    const { headings, keywords, blocks } = decodeContent(passage.content);
    const policy = decodeSourcePolicy(row.answer_policy);
    const { versionStart } = row;
    // Field by field: spreading several objects into one took a tenth of a search.
    return [
      {
        id: passage.id,
        ranks: candidate.ranks,
        score: candidate.score,
        documentId: row.documentId,
        versionId: row.versionId,
        source: row.source,
        provider: row.provider,
        place: row.place,
        path: row.path,
        url: row.url,
        title: row.title,
        date: row.date,
        dateOrigin: row.dateOrigin,
        headings,
        keywords,
        blocks,
        lines: [passage.first_line, passage.last_line],
        outdated: row.outdated === 1,
        type: row.provider === MEMORY_SOURCE ? "memory" : "document",
        policy,
        barred: documentBar(policy, row, view.day),
        notices:
          view.day && versionStart.slice(0, 10) > view.day
            ? [`earliest known text, from ${versionStart.slice(0, 10)}`]
            : [],
        duplicates: [],
      },
    ];
  });
}

type FromDocument = "documentId" | "versionId" | "source" | "provider" | "place" | "path" | "url" | "title" | "date";

interface DocumentRow extends Pick<Hit, FromDocument | "dateOrigin"> {
  outdated: number;
  versionStart: string;
  answer_policy: string;
}

async function loadDocuments(view: View, ids: readonly number[]): Promise<Map<number, DocumentRow>> {
  const query = view.db
    .selectFrom("documents")
    .innerJoin("document_versions", "document_versions.document_id", "documents.id")
    .innerJoin("sources", "sources.id", "documents.source_id")
    .select(["documents.id as documentId", "path", "title", "date", "date_origin as dateOrigin", "outdated", "url"])
    .select(["document_versions.id as versionId", "document_versions.started_at as versionStart"])
    .select(["sources.name as source", "provider", "place", "answer_policy"])
    .where("document_versions.ended_at", "is", null)
    .where("documents.id", "in", ids)
    .where("document_versions.document_id", "in", ids);
  return new Map((ids.length > 0 ? await query.execute() : []).map((row) => [row.documentId, row]));
}

/** Copies of one text become one hit, at the best copy's rank. The copy that an answer would prefer stands for the rest. */
export function collapseDuplicates(hits: readonly Hit[]): Hit[] {
  const kept = new Map<string, Hit>();
  const placeOf = ({ source, path, lines }: Hit): Place => ({ source, path, lines });
  for (const hit of hits) {
    const text = readableText(hit.blocks);
    const key = collapseSpace(fold(text.length < SHORTEST_SELF_CONTAINED ? `${breadcrumb(hit)}\n${text}` : text));
    const first = kept.get(key);
    if (!first) kept.set(key, hit);
    else if (standsFor(hit, first)) {
      kept.set(key, { ...hit, score: first.score, duplicates: [placeOf(first), ...first.duplicates] });
    } else first.duplicates.push(placeOf(hit));
  }
  return [...kept.values()];
}

function standsFor(copy: Hit, other: Hit): boolean {
  const rank = (hit: Hit): number => (hit.barred ? 0 : 2) + (hit.outdated ? 0 : 1);
  return (rank(copy) - rank(other) || comparePreference(other, copy)) > 0;
}

const TIERS = ["blessed", "standard", "untrusted"];

/** Sorts what an answer prefers first: memory, then by trust tier, then by authority. */
export function comparePreference(a: Hit, b: Hit): number {
  return (
    Number(b.type === "memory") - Number(a.type === "memory") ||
    TIERS.indexOf(a.policy.trust) - TIERS.indexOf(b.policy.trust) ||
    b.policy.authority - a.policy.authority
  );
}

/** For each place, the passage that holds its first line, or else the nearest one before it or in its document. */
export async function hitsAt(
  view: View,
  places: readonly { documentId: number; line: number }[],
): Promise<(Hit | undefined)[]> {
  if (places.length === 0) return [];
  const passages = await view.db
    .selectFrom("passages")
    .select(["id", "document_id", "first_line"])
    .where("document_id", "in", [...new Set(places.map((place) => place.documentId))])
    .orderBy("first_line")
    .execute();
  const byDocument = groupBy(passages, (passage) => passage.document_id);
  const ids = places.map(({ documentId, line }) => {
    const own = byDocument.get(documentId) ?? [];
    return (own.findLast((passage) => passage.first_line <= line) ?? own[0])?.id;
  });
  const hits = await loadHits(
    view,
    [...new Set(ids)].flatMap((id) => (id === undefined ? [] : [{ id, ranks: {}, score: 0 }])),
  );
  return ids.map((id) => hits.find((hit) => hit.id === id));
}

export function isReviewed(hit: Hit): boolean {
  return hit.type === "memory" && hit.entry?.reviewed !== false;
}
