import { type ChildProcess, fork } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { ModelInput } from "../../src/models/local/tokenizer.ts";
import { groupBy, inBatches } from "../../src/text/lists.ts";
import type { Batch } from "./bare-process.ts";

/** Texts that one model can take in any order. */
export interface Step {
  graph: string;
  inputs: ModelInput[];
}

export interface Arrangement {
  processes: number;
  threads: number;
  batchSize: number;
}

const CORES = availableParallelism();

/** Ways to give every core to onnxruntime. */
export const ARRANGEMENTS: readonly Arrangement[] = [1, 16].flatMap((batchSize) => [
  { processes: 1, threads: CORES, batchSize },
  { processes: CORES, threads: 1, batchSize },
]);

export function describe({ processes, threads, batchSize }: Arrangement): string {
  return `${processes} × ${threads} threads, batches of ${batchSize}`;
}

/** Processes that run nothing but onnxruntime. */
export class BareRuntime {
  readonly arrangement: Arrangement;
  readonly #children: ChildProcess[];
  readonly #loaded = new Set<string>();

  constructor(arrangement: Arrangement) {
    this.arrangement = arrangement;
    this.#children = Array.from({ length: arrangement.processes }, () =>
      fork(join(import.meta.dirname, "bare-process.ts"), [String(arrangement.threads)], { serialization: "advanced" }),
    );
  }

  /** Milliseconds for steps that follow one another. Loading, tokenising and messages are not counted. */
  async time(steps: readonly Step[]): Promise<number> {
    let total = 0;
    for (const step of steps) {
      await this.#load(step);
      const shares = shareOut(step, this.arrangement);
      total += Math.max(...(await Promise.all(this.#children.map((child, at) => runIn(child, shares[at] ?? [])))));
    }
    return total;
  }

  close(): void {
    for (const child of this.#children) child.kill();
  }

  async #load({ graph, inputs }: Step): Promise<void> {
    if (this.#loaded.has(graph)) return;
    await Promise.all(this.#children.map((child) => runIn(child, [{ graph, inputs: inputs.slice(0, 1) }])));
    this.#loaded.add(graph);
  }
}

export function timeBare(arrangement: Arrangement, step: Step): Promise<number> {
  const runtime = new BareRuntime(arrangement);
  return runtime.time([step]).finally(() => runtime.close());
}

/** The largest batch first, each to the process that has the fewest tokens so far. */
function shareOut({ graph, inputs }: Step, { processes, batchSize }: Arrangement): Batch[][] {
  const tokensIn = (batch: ModelInput[]): number => batch.reduce((sum, { ids }) => sum + ids.length, 0);
  const batches = [...groupBy(inputs, ({ ids }) => ids.length).values()]
    .flatMap((alike) => [...inBatches(alike, batchSize)])
    .sort((a, b) => tokensIn(b) - tokensIn(a));
  const shares = Array.from({ length: processes }, (): { tokens: number; batches: Batch[] } => ({
    tokens: 0,
    batches: [],
  }));
  for (const batch of batches) {
    const lightest = shares.reduce((least, share) => (share.tokens < least.tokens ? share : least));
    lightest.tokens += tokensIn(batch);
    lightest.batches.push({ graph, inputs: batch });
  }
  return shares.map((share) => share.batches);
}

function runIn(child: ChildProcess, batches: Batch[]): Promise<number> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error("The baseline's process stopped."));
    child.once("exit", fail).once("message", (milliseconds: number) => {
      child.off("exit", fail);
      resolve(milliseconds);
    });
    child.send(batches);
  });
}
