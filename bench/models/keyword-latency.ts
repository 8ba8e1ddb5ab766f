import { setTimeout as sleep } from "node:timers/promises";
import type { LocalBrain } from "../../src/index.ts";
import { table } from "../support/table.ts";
import { median, quantile } from "../support/timing.ts";
import { withBrain } from "./product.ts";

const SEARCHES = 60;
const PAUSE_MS = 30;
/** For the model processes to load and get busy. */
const HEAD_START_MS = 2000;
const ASKERS = 2;

type Load = (brain: LocalBrain, signal: AbortSignal) => Promise<unknown>;

/** Keyword searches in a brain that is idle, embedding or answering. It holds the corpus, as yet without vectors. */
export function measureKeywordLatency(
  env: NodeJS.ProcessEnv,
  corpus: string,
  questions: readonly string[],
): Promise<string> {
  const loads: Record<string, Load> = {
    Idle: (_, signal) => sleep(2 ** 30, undefined, { signal }),
    Embedding: (brain, signal) => brain.call("add_folder", { path: corpus }, { signal }),
    [`Answering ${ASKERS} at a time`]: (brain, signal) =>
      Promise.all(
        Array.from({ length: ASKERS }, async (_, asker) => {
          for (let turn = asker; ; turn += ASKERS)
            await brain.call("ask", { question: questions[turn % questions.length] ?? "", local: true }, { signal });
        }),
      ),
  };
  return withBrain(env, async (brain) => {
    for (const query of questions) await brain.call("search", { query, mode: "keyword" });
    const rows = [];
    for (const [name, load] of Object.entries(loads)) {
      const times = await searchDuring(load, brain, questions);
      const figures = [median(times), quantile(times, 0.95)];
      rows.push([
        name,
        times.length,
        ...figures.map((time) => (times.length > 0 ? time.toFixed(1) : "ended too soon")),
      ]);
    }
    return table(["Keyword search while the models are", "Searches", "Median ms", "p95 ms"], rows);
  });
}

/** Stops early if the load runs out. */
async function searchDuring(load: Load, brain: LocalBrain, questions: readonly string[]): Promise<number[]> {
  const stop = new AbortController();
  const searching = (async () => {
    await sleep(HEAD_START_MS);
    const times: number[] = [];
    while (times.length < SEARCHES && !stop.signal.aborted) {
      // Counted from when the search is due, so that a blocked event loop shows.
      const dueAt = performance.now() + PAUSE_MS;
      await sleep(PAUSE_MS);
      await brain.call("search", { query: questions[times.length % questions.length] ?? "", mode: "keyword" });
      times.push(performance.now() - dueAt);
    }
    stop.abort();
    return times;
  })();
  try {
    await load(brain, stop.signal);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    stop.abort();
  }
  return searching;
}
