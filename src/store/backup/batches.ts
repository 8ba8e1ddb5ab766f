import type { Supervision } from "../../text/progress.ts";
import type { Cell, Snapshot, Table } from "../bulk.ts";
import type { Batch, RowCounts } from "./format.ts";

const BYTES_PER_BATCH = 2 ** 19;
const BYTES_PER_CELL = 8;

/** Every row of these tables, a little at a time. An empty table still has a batch, for its counter. */
export async function* batchesOf(snapshot: Snapshot, tables: readonly Table[]): AsyncIterable<Batch> {
  for (const table of tables) {
    const { name, columns, hasCounter } = table;
    let rows: Cell[][] = [];
    let bytes = 0;
    for await (const row of snapshot.rows(table)) {
      rows.push(row);
      for (const cell of row) bytes += BYTES_PER_CELL + (cell === null || typeof cell === "number" ? 0 : cell.length);
      if (bytes < BYTES_PER_BATCH) continue;
      yield { table: name, columns, rows };
      [rows, bytes] = [[], 0];
    }
    yield { table: name, columns, rows, last_id: hasCounter ? await snapshot.lastId(name) : undefined };
  }
}

/** Passes the batches on, adding their rows to `counts`, until the signal aborts. */
export async function* counted(
  batches: AsyncIterable<Batch>,
  counts: RowCounts,
  step: string,
  { signal, progress }: Supervision,
): AsyncIterable<Batch> {
  let done = 0;
  for await (const batch of batches) {
    signal.throwIfAborted();
    yield batch;
    counts[batch.table] = (counts[batch.table] ?? 0) + batch.rows.length;
    done += batch.rows.length;
    progress({ step, done, total: Infinity });
  }
}
