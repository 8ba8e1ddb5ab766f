import { inBatches } from "../../../text/lists.ts";
import { type Db, type ReadDb, ROWS_PER_STATEMENT } from "../../schema.ts";
import { joinedIds, splitIds } from "../id-set.ts";
import type { Era } from "../tables.ts";
import { decodeHeader, encodeHeader, type SegmentContent, type SegmentHeader } from "./segment.ts";

const BLOCKS_PER_SEGMENT = 2 ** 24;
const BLOCKS_PER_INSERT = 250;

/** A row that was listed is not there. Unless the index is damaged, a merge has replaced it. */
export class MissingRow extends Error {}

export function blockId(segmentId: number, block: number): number {
  return segmentId * BLOCKS_PER_SEGMENT + block;
}

export async function insertSegment(tx: Db, era: Era, { header, blocks }: SegmentContent): Promise<void> {
  if (header.ids.length === 0) return;
  const { id } = await tx
    .insertInto("index_segments")
    .values({ era, passage_count: header.ids.length, header: encodeHeader(header) })
    .returning("id")
    .executeTakeFirstOrThrow();
  const rows = blocks.map((block, number) => ({ id: blockId(id, number), block }));
  for (const batch of inBatches(rows, BLOCKS_PER_INSERT)) await tx.insertInto("index_postings").values(batch).execute();
}

export async function deleteSegment(tx: Db, id: number): Promise<void> {
  const deleted = await tx.deleteFrom("index_segments").where("id", "=", id).returning("id").executeTakeFirst();
  if (!deleted) throw new MissingRow();
  await tx
    .deleteFrom("index_postings")
    .where((eb) => eb.between("id", blockId(id, 0), blockId(id + 1, -1)))
    .execute();
}

export interface Listing {
  segments: { id: number; era: Era; passage_count: number }[];
  removals: number;
  /** Differs whenever the index does: until a segment is replaced, removals only grow. */
  signature: string;
}

export async function listSegments(db: ReadDb): Promise<Listing> {
  const segments = await db
    .selectFrom("index_segments")
    .select(["id", "era", "passage_count"])
    .select((eb) => eb.selectFrom("index_removals").select(eb.fn.countAll<number>().as("count")).as("removals"))
    .orderBy("id")
    .execute();
  const removals = segments[0]?.removals ?? 0;
  return { segments, removals, signature: `${removals}:${segments.map(({ id }) => id)}` };
}

export async function readRemovals(db: ReadDb): Promise<Set<number>> {
  const row = await db
    .selectFrom("index_removals")
    .select((eb) => joinedIds(eb.ref("passage_id")).as("ids"))
    .executeTakeFirst();
  return new Set(splitIds(row?.ids));
}

export async function readHeader(db: ReadDb, id: number): Promise<SegmentHeader> {
  const row = await db.selectFrom("index_segments").select("header").where("id", "=", id).executeTakeFirst();
  if (!row) throw new MissingRow();
  return decodeHeader(row.header);
}

export async function readSegment(db: ReadDb, id: number): Promise<SegmentContent> {
  const header = await readHeader(db, id);
  const rows = await db
    .selectFrom("index_postings")
    .select("block")
    .where((eb) => eb.between("id", blockId(id, 0), blockId(id + 1, -1)))
    .orderBy("id")
    .execute();
  if (rows.length !== header.firstTerms.length) throw new MissingRow();
  return { header, blocks: rows.map(({ block }) => block) };
}

export async function readBlocks(db: ReadDb, ids: ReadonlySet<number>): Promise<Map<number, Buffer>> {
  const blocks = new Map<number, Buffer>();
  for (const batch of inBatches([...ids], ROWS_PER_STATEMENT)) {
    const rows = await db.selectFrom("index_postings").selectAll().where("id", "in", batch).execute();
    for (const { id, block } of rows) blocks.set(id, block);
  }
  if (blocks.size < ids.size) throw new MissingRow();
  return blocks;
}
