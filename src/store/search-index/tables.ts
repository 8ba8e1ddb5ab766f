import type { Generated } from "kysely";

/** Earlier versions are indexed apart, so that history does not slow a search of the present. */
export type Era = "present" | "past";

export interface SearchIndexTables {
  /** Never changed, only replaced. `header` is a `SegmentHeader`. */
  index_segments: { id: Generated<number>; era: Era; passage_count: number; header: Buffer };
  /** A segment's postings, in blocks. See `blockId`. */
  index_postings: { id: number; block: Buffer };
  /** Deleted passages that a segment still holds. */
  index_removals: { passage_id: number };
  /** Never changed, only replaced. Each covers a model's vectors in a range of ids. */
  vector_blocks: {
    id: Generated<number>;
    model: string;
    first_vector_id: number;
    last_vector_id: number;
    vector_count: number;
    block: Buffer;
  };
  /** When each document, or who may see it, last changed. Triggers fill it. Document 0 stands for all. */
  changes: { document_id: number; revision: number };
}

/** All that they hold can be made again from the other tables. */
export const DERIVED_TABLES = [
  "index_segments",
  "index_postings",
  "index_removals",
  "vector_blocks",
  "changes",
] as const satisfies (keyof SearchIndexTables)[];
