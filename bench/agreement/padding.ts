import { toUnitVector } from "../../src/models/unit-vector.ts";
import { ROWS_PER_STATEMENT, type Store } from "../../src/store/index.ts";
import { drawsFrom } from "../support/generated-text.ts";

/**
 * Adds wordless passages up to a total, and returns the brain's size. Each vector is a real one plus the difference
 * between two others, so the crowd has the corpus's own topics and spread, and competes for every place.
 */
export async function padWithBlends(store: Store, model: string, total: number): Promise<number> {
  const rows = await store.db.selectFrom("vectors").select(store.vectorColumn.bytes.as("bytes")).execute();
  const real = rows.map(({ bytes }) => store.vectorColumn.fromBytes(bytes));
  const { id: _, ...template } = await store.db.selectFrom("passages").selectAll().limit(1).executeTakeFirstOrThrow();
  const counting = store.db.selectFrom("passages").select(({ fn }) => fn.countAll<number>().as("count"));
  const draw = drawsFrom(1);
  const pick = (): Float32Array => real[Math.floor(draw() * real.length)] ?? new Float32Array();
  const blend = (): Float32Array => {
    const [base, plus, minus] = [pick(), pick(), pick()];
    return toUnitVector(base.map((value, at) => value + 0.5 * ((plus[at] ?? 0) - (minus[at] ?? 0))));
  };

  let { count } = await counting.executeTakeFirstOrThrow();
  while (count < total) {
    const keys = Array.from({ length: Math.min(ROWS_PER_STATEMENT, total - count) }, () => `blend-${count++}`);
    await store.write(async (tx) => {
      const added = await tx
        .insertInto("passages")
        .values(keys.map((vector_key) => ({ ...template, vector_key, term_count: 0, content: "" })))
        .returning(["id", "vector_key as vectorKey", "document_id as owner"])
        .execute();
      await store.keywords.add(
        tx,
        "present",
        added.map((passage) => ({ ...passage, terms: [] })),
      );
    });
    await store.vectors.add(
      model,
      keys.map((key) => ({ key, vector: blend() })),
    );
  }
  return count;
}
