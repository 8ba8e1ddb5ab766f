import { z } from "zod";
import { connect } from "../load/client.ts";
import { drawsFrom, generatedQuery } from "../support/generated-text.ts";
import { serve } from "../support/processes.ts";
import { withEach } from "../support/scratch.ts";
import { median, quantile } from "../support/timing.ts";
import { withUsage } from "../support/usage.ts";
import { type GeneratedBrain, NARROW_STRIDE } from "./generated-brain.ts";

const WARM_UPS = 30;
const QUERIES = 150;

const SERIES = {
  hybrid: { token: "wide", mode: "hybrid", stride: 1 },
  narrow: { token: "narrow", mode: "hybrid", stride: NARROW_STRIDE },
  keyword: { token: "wide", mode: "keyword", stride: 1 },
} as const;

type Series = (typeof SERIES)[keyof typeof SERIES];
type Served = GeneratedBrain & { url: string };

export interface Latency {
  first: number;
  median: number;
  p95: number;
}

/** Each list has a figure for each brain. */
export type Searches = Record<keyof typeof SERIES, Latency[]> & { megabytes: number[] };

const replySchema = z.object({
  results: z.array(z.object({ path: z.string() })).min(1),
  lanes: z.object({ vector: z.object({ status: z.enum(["ok", "skipped"]) }) }),
});

/** Whole HTTP requests to real servers, which take turns, since a shared machine's speed drifts. */
export async function timeSearches(brains: readonly GeneratedBrain[]): Promise<Searches> {
  const megabytes: number[] = [];
  async function withServer<T>(brain: GeneratedBrain, work: (served: Served) => Promise<T>): Promise<T> {
    const usage = await withUsage(brain.env, async (measured) => {
      const { url, stop } = await serve(measured);
      return work({ ...brain, url }).finally(stop);
    });
    megabytes[brains.indexOf(brain)] = usage.megabytes;
    return usage.result;
  }
  return withEach(brains, withServer, async (servers: Served[]) => ({
    hybrid: await timeInTurn(servers, SERIES.hybrid),
    narrow: await timeInTurn(servers, SERIES.narrow),
    keyword: await timeInTurn(servers, SERIES.keyword),
    megabytes,
  }));
}

/** Each query is a few words of a document that its caller can see. */
async function timeInTurn(servers: readonly Served[], { token, mode, stride }: Series): Promise<Latency[]> {
  const runs = await Promise.all(
    servers.map(async ({ url, tokens, documents }) => {
      const times: number[] = [];
      return { documents, caller: await connect("http", url, tokens[token]), times, found: 0 };
    }),
  );
  const draw = drawsFrom(stride + mode.length);
  for (let turn = 0; turn < WARM_UPS + QUERIES; turn++) {
    for (const run of runs) {
      const number = stride * Math.floor((draw() * run.documents) / stride);
      const query = generatedQuery(number);
      const startedAt = performance.now();
      const reply = await run.caller.call("search", { query, mode });
      run.times.push(performance.now() - startedAt);
      const shown = replySchema.parse(reply).results.map(({ path }) => Number(/(\d+)\.md$/.exec(path)?.[1]));
      if (shown.some((other) => other % stride !== 0)) throw new Error(`The narrow caller was shown ${shown}.`);
      if (shown.includes(number)) run.found += 1;
    }
  }
  return runs.map(({ times, found }) => {
    // Synthetic vectors rank poorly, and push the right document down.
    if (mode === "keyword" && found < times.length / 2)
      throw new Error(`Only ${found} of ${times.length} searches found their document.`);
    const warm = times.slice(WARM_UPS);
    return { first: times[0] ?? 0, median: median(warm), p95: quantile(warm, 0.95) };
  });
}
