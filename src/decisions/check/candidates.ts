import type { View } from "../../access/index.ts";
import { type Findings, type Hit, unavailable } from "../../search/index.ts";
import { groupBy } from "../../text/lists.ts";
import { textForModels } from "../../text/passage-text.ts";
import { queryTermsOf } from "../../text/terms.ts";
import type { DecisionLog, DecisionRecord } from "../log/model.ts";
import { withoutNumber } from "../log/resolver.ts";
import { setAsideAt } from "../record-hits.ts";
import type { CheckServices } from "../services.ts";

const PASSAGES_GATHERED = 100;
const RECORDS_COMPARED = 12;

export interface Candidate {
  record: DecisionRecord;
  /** Its passage that is closest to the proposal. */
  hit: Hit;
  /** Above 0, it is on the proposal's subject. */
  strength: number;
}

export interface Comparison {
  gist: string;
  source: string | undefined;
  admits(record: DecisionRecord): boolean;
}

/** The records nearest to a proposal, strongest first. */
export async function candidatesFor(
  { gist, source, admits }: Comparison,
  log: DecisionLog,
  view: View,
  { searcher, models }: CheckServices,
  signal: AbortSignal,
): Promise<{ candidates: Candidate[]; lanes: Findings["lanes"] }> {
  const request = {
    query: gist,
    source,
    type: "decision",
    mode: "hybrid",
    purpose: "comparison",
    limit: PASSAGES_GATHERED,
  } as const;
  const { hits, lanes } = await searcher.find(view, request, signal);
  const gathered = [...groupBy(hits, ({ documentId }) => documentId)]
    .flatMap(([id, own]) => {
      const record = log.byDocument.get(id);
      const hit = record && (own.find(({ lines }) => !setAsideAt(record, lines[1])) ?? own[0]);
      const support = own.slice(0, 4).reduce((sum, { score }, index) => sum + score / (index + 1), 0);
      return record && hit && admits(record) ? [{ record, hit, support }] : [];
    })
    .sort((a, b) => b.support - a.support)
    .slice(0, RECORDS_COMPARED);
  const abouts = gathered.map(({ record }) => `${withoutNumber(record.title.text)}\n${record.summary?.text ?? ""}`);
  const passages = gathered.map(({ hit }) => textForModels(hit));
  const ranked = (strength: (index: number) => number): Candidate[] =>
    gathered
      .map((candidate, index) => ({ ...candidate, strength: strength(index) }))
      .sort((a, b) => b.strength - a.strength);

  const { reranker, embedder } = await models.current();
  if (reranker && embedder && gathered.length > 0 && lanes.vector?.status !== "unavailable") {
    try {
      const logits = await reranker.score(gist, [...abouts, ...passages], signal);
      const [query] = await embedder.embed([gist], "query", signal);
      const vectors = await embedder.embed([...abouts, ...passages], "passage", signal);
      const cosines = vectors.map((vector) => vector.reduce((sum, value, at) => sum + value * (query?.[at] ?? 0), 0));
      const mean = (values: number[], index: number): number =>
        ((values[index] ?? 0) + (values[index + gathered.length] ?? 0)) / 2;
      const candidates = ranked((index) =>
        byModels(
          mean(cosines, index),
          mean(logits, index),
          (gathered[index]?.support ?? 0) / (gathered[0]?.support ?? 1),
        ),
      );
      return { candidates, lanes: { ...lanes, rerank: { status: "ok", model: reranker.id } } };
    } catch (error) {
      lanes.rerank = unavailable(reranker.id, error);
    }
  }
  return { candidates: ranked((index) => byWords(gist, abouts[index] ?? "", passages[index] ?? "")), lanes };
}

/** The reranker was trained on questions and the embedder on likeness; together they tell a subject from a neighbour. */
function byModels(cosine: number, logit: number, searchSupport: number): number {
  return cosine + logit / 40 + searchSupport / 10 - 0.29;
}

/** Without models, a proposal must share much of a record's title, or of its own words with the record. */
function byWords(gist: string, about: string, passage: string): number {
  const share = (terms: string[], text: string): number => {
    const held = new Set(queryTermsOf(text));
    return terms.filter((term) => held.has(term)).length / Math.max(1, terms.length);
  };
  const [title = ""] = about.split("\n");
  return (share(queryTermsOf(title), gist) + share(queryTermsOf(gist), `${about} ${passage}`)) / 2 - 0.33;
}
