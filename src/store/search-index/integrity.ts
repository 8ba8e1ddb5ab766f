import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { sql } from "kysely";
import { OnrecordError } from "../../text/errors.ts";
import type { ReadDb } from "../schema.ts";
import type { OpenSegments } from "./keywords/open-segments.ts";
import { PostingsCursor } from "./keywords/postings.ts";
import type { SegmentContent } from "./keywords/segment.ts";
import { readSegment } from "./keywords/segment-rows.ts";
import { damagedIndex } from "./packed-arrays.ts";
import { decodeBlock } from "./vectors/vector-block.ts";

const BLOCKS_PER_READ = 200;

/** What is wrong with the index; empty when it is sound. It is safe beside writers. */
export async function findIndexDamage(db: ReadDb, open: OpenSegments): Promise<string[]> {
  const findings = await compareCounts(db);
  const checks = { keyword: () => checkSegments(db, open), vector: () => checkVectorBlocks(db) };
  for (const [name, check] of Object.entries(checks)) {
    await check().catch((error: unknown) => {
      if (!(error instanceof OnrecordError) || error.message !== damagedIndex().message) throw error;
      findings.push(`a part of the ${name} index is missing or cannot be read`);
    });
  }
  return findings;
}

/** In one statement, so that all the counts are of one moment. */
async function compareCounts(db: ReadDb): Promise<string[]> {
  const counts = await db
    .selectFrom(sql`(select 1)`.as("once"))
    .select([
      sql<number>`(select count(*) from passages) + (select count(*) from past_passages)`.as("passages"),
      sql<number>`(select coalesce(sum(passage_count), 0) from index_segments) - (select count(*) from index_removals)`.as(
        "indexed",
      ),
      sql<number>`(select count(*) from (select model, max(last_vector_id) as last_id, sum(vector_count) as packed
        from vector_blocks group by model) as blocks
        where packed != (select count(*) from vectors where model = blocks.model and id <= last_id))`.as("wrongModels"),
    ])
    .executeTakeFirstOrThrow();
  return [
    counts.indexed !== counts.passages && `the keyword index holds ${counts.indexed} of ${counts.passages} passages`,
    counts.wrongModels > 0 && "the vector index does not match the stored vectors",
  ].filter((finding) => finding !== false);
}

function checkSegments(db: ReadDb, open: OpenSegments): Promise<void> {
  const sound = new Set<number>();
  return open.listed(async ({ segments }) => {
    for (const { id } of segments.filter((segment) => !sound.has(segment.id))) {
      if (!isConsistent(await readSegment(db, id))) throw damagedIndex();
      sound.add(id);
      await yieldToEventLoop();
    }
  });
}

/** Terms are in order, and each passage's postings add up to its length. */
function isConsistent({ header, blocks }: SegmentContent): boolean {
  const unfound = Float64Array.from(header.lengths);
  const cursor = new PostingsCursor(blocks);
  for (let last = -1; cursor.term < Number.POSITIVE_INFINITY; cursor.nextTerm()) {
    if (cursor.term <= last) return false;
    last = cursor.term;
    while (cursor.nextPosting()) unfound[cursor.position] = (unfound[cursor.position] ?? 0) - cursor.frequency;
  }
  return unfound.every((count) => count === 0);
}

async function checkVectorBlocks(db: ReadDb): Promise<void> {
  const blocks = db.selectFrom("vector_blocks").select(["id", "block"]).orderBy("id").limit(BLOCKS_PER_READ);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows: { id: number; block: Buffer }[] = await blocks.where("id", ">", after).execute();
    for (const { block } of rows) decodeBlock(block);
    after = rows.at(-1)?.id;
  }
}
