import { createHash } from "node:crypto";
import { type Expression, type RawBuilder, sql } from "kysely";
import { inBatches } from "../../text/lists.ts";
import type { Dialect, EligiblePassages, Neighbour, VectorIndex } from "../dialect.ts";
import { type Db, ROWS_PER_STATEMENT } from "../schema.ts";

/** A caller who sees no more passages than this gets an exact scan. */
const MOST_SCANNED_EXACTLY = 10_000;
/** pgvector's limit for an index at half precision. Longer vectors are always scanned exactly. */
const MOST_INDEXED_DIMENSIONS = 4000;
const FEWEST_CANDIDATES = 200;
/** With MiniLM vectors, one found 97% of the true top ten and three found 99.8%. */
const SEARCH_WIDTH_PER_CANDIDATE = 3;
/** pgvector's limit for `hnsw.ef_search`. */
const WIDEST_SEARCH = 1000;

/** One model's vectors, which have an index of their own. */
interface Space {
  /** A hash, so that the model's id, which is a user's text, stays out of the schema. */
  name: string;
  dimensions: number;
}

/** HNSW at half precision finds candidates, and the stored vectors rank them. */
export function postgresVectorIndex(
  db: Db,
  { write, lock }: Pick<Dialect, "write" | "lock">,
  onGrowth: (tx: Db) => void,
): VectorIndex {
  /** Runs before a model's first vector is stored, so there is nothing to build and writers hardly wait. */
  async function ensureIndex(space: Space): Promise<void> {
    if (space.dimensions > MOST_INDEXED_DIMENSIONS) return;
    const index = `vectors_${space.name}`;
    const { rows } = await sql`select 1 where to_regclass(${index}) is not null`.execute(db);
    if (rows.length > 0) return;
    await write(async (tx) => {
      await lock(tx, index);
      await sql`create index if not exists ${sql.id(index)} on vectors
        using hnsw ((${halved(sql`vector`, space)}) halfvec_ip_ops) where space = ${sql.lit(space.name)}`.execute(tx);
    });
  }

  async function isLarge(eligible: EligiblePassages): Promise<boolean> {
    const { rows } = await sql`select 1 from ${eligible} as eligible offset ${MOST_SCANNED_EXACTLY} limit 1`.execute(
      db,
    );
    return rows.length > 0;
  }

  /** Undefined when the scan gave up before it had enough, as it does when most near vectors are hidden. */
  function candidateKeys(
    space: Space,
    query: Expression<string>,
    eligible: EligiblePassages,
    wanted: number,
  ): Promise<string[] | undefined> {
    return db.transaction().execute(async (tx) => {
      await sql`select set_config('hnsw.iterative_scan', 'relaxed_order', true),
        set_config('hnsw.ef_search', ${String(Math.min(SEARCH_WIDTH_PER_CANDIDATE * wanted, WIDEST_SEARCH))}, true),
        set_config('enable_sort', 'off', true)`.execute(tx);
      // OFFSET 0 keeps the view a filter on the index scan, where a join could be reordered.
      const { rows } = await sql<{ vector_key: string }>`
        select vector_key from vectors
        where space = ${sql.lit(space.name)}
          and exists (select 1 from ${eligible} as eligible where eligible.vector_key = vectors.vector_key offset 0)
        order by ${halved(sql`vector`, space)} <#> ${halved(query, space)}
        limit ${wanted}`.execute(tx);
      return rows.length < wanted ? undefined : rows.map((row) => row.vector_key);
    });
  }

  return {
    async create(tx) {
      await sql`create table vectors (
        id bigint generated always as identity primary key, model text collate "C" not null,
        vector_key text collate "C" not null, space text collate "C" not null, vector vector not null,
        unique (vector_key, model))`.execute(tx);
      // Kept in the row, a vector costs an exact scan no second lookup.
      await sql`alter table vectors alter column vector set storage main`.execute(tx);
    },

    async add(model, vectors) {
      const [first] = vectors;
      if (!first) return;
      const space = spaceOf(model, first.vector);
      await ensureIndex(space);
      // In one order, so that two workers with the same texts queue instead of deadlocking.
      const rows = vectors
        .toSorted((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
        .map(({ key, vector }) => sql`(${model}, ${key}, ${space.name}, ${asVector(vector)})`);
      await write(async (tx) => {
        for (const batch of inBatches(rows, ROWS_PER_STATEMENT)) {
          await sql`insert into vectors (model, vector_key, space, vector) values ${sql.join(batch)}
            on conflict do nothing`.execute(tx);
        }
        onGrowth(tx);
      });
    },

    async nearest(model, query, eligible, limit) {
      const space = spaceOf(model, query);
      const target = asVector(query);
      const keys =
        space.dimensions <= MOST_INDEXED_DIMENSIONS && (await isLarge(eligible))
          ? await candidateKeys(space, target, eligible, Math.max(2 * limit, FEWEST_CANDIDATES))
          : undefined;
      const isCandidate = keys ? sql`vector_key = any(${keys})` : sql`true`;
      // The view first and then one lookup for each passage, so that a small view costs little in a large brain.
      const { rows } = await sql<Neighbour>`
        select eligible.id, similarity
        from (select id, vector_key from ${eligible} as seen where ${isCandidate} offset 0) as eligible
        cross join lateral (
          select inner_product(vector, ${target}) as similarity from vectors
          where vector_key = eligible.vector_key and model = ${model} and space = ${space.name} offset 0) as stored
        order by similarity desc, eligible.id
        limit ${limit}`.execute(db);
      return rows;
    },
  };
}

function spaceOf(model: string, { length }: Float32Array): Space {
  return { name: createHash("sha256").update(`${length}:${model}`).digest("hex").slice(0, 24), dimensions: length };
}

function asVector(vector: Float32Array): RawBuilder<string> {
  return sql`${`[${vector.join(",")}]`}::vector`;
}

function halved(vector: Expression<unknown>, { dimensions }: Space): RawBuilder<unknown> {
  return sql`${vector}::halfvec(${sql.lit(dimensions)})`;
}
