import { inBatches } from "../../../text/lists.ts";
import type { Dialect } from "../../dialect.ts";
import { ROWS_PER_STATEMENT } from "../../schema.ts";
import type { Selection } from "../keywords/open-segments.ts";
import { Shortlist } from "../shortlist.ts";
import { findCandidates } from "./candidates.ts";
import type { OpenVectors } from "./open-vectors.ts";
import { otherLength } from "./stored-vectors.ts";

/** A caller who sees no more passages than this has them all scored exactly. */
const FEWEST_CANDIDATES = 600;
const CANDIDATES_PER_RESULT = 3;
/** Signs say less about a vector that is shorter than this, so more candidates are scored. */
const TELLING_DIMENSIONS = 384;

/** The selected passages closest to a unit vector, best first: `limit` of them whenever that many have vectors. */
export async function findNearest(
  { db, vectorColumn }: Dialect,
  vectors: OpenVectors,
  selections: readonly Selection[],
  { model, query, limit }: { model: string; query: Float32Array; limit: number },
): Promise<{ id: number; score: number }[]> {
  const earliest = db.selectFrom("vectors").select(vectorColumn.bytes.as("bytes")).where("model", "=", model);
  const sample = await earliest.orderBy("id").limit(1).executeTakeFirst();
  const { length } = sample ? vectorColumn.fromBytes(sample.bytes) : query;
  if (length !== query.length) throw otherLength(model, length, query.length);

  const widening = Math.ceil(TELLING_DIMENSIONS / length);
  const wanted = widening * Math.max(FEWEST_CANDIDATES, CANDIDATES_PER_RESULT * limit);
  const candidates = findCandidates(vectors, selections, query, wanted);
  const scores = new Map<number, number>();
  for (const ids of inBatches([...new Set(candidates.map(({ vectorId }) => vectorId))], ROWS_PER_STATEMENT))
    for (const { id, product } of await vectorColumn.productsWith(query, ids)) scores.set(id, product);

  const best = new Shortlist(limit);
  for (const { passageId, vectorId } of candidates) {
    const score = scores.get(vectorId);
    if (score !== undefined) best.offer(score, passageId);
  }
  return best.ranked();
}
