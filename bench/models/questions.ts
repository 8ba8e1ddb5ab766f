import type { LocalBrain } from "../../src/index.ts";
import { table } from "../support/table.ts";
import { median, millisecondsOf, quantile } from "../support/timing.ts";
import { ARRANGEMENTS, BareRuntime, describe } from "./bare-runtime.ts";
import { stepFor, TaskLog } from "./model-work.ts";
import { timeCommand, withBrain } from "./product.ts";

const WARM_UP_QUESTIONS = 8;
const COLD_RUNS = 3;

const ACTIONS = {
  search: async (brain: LocalBrain, query: string) => (await brain.call("search", { query })).lanes,
  ask: async (brain: LocalBrain, question: string) => (await brain.call("ask", { question, local: true })).lanes,
};

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

interface Call {
  time: number;
  tokens: number;
  /** The same tokens' time in each bare runtime. */
  bare: number[];
}

/** Each action in a running brain and as a command, against bare onnxruntime on the tokens that it sent to its models. */
export async function measureQuestions(env: NodeJS.ProcessEnv, questions: readonly string[]): Promise<string> {
  // One question seldom has two texts of one length, so there is nothing to batch.
  const runtimes = ARRANGEMENTS.filter(({ batchSize }) => batchSize === 1).map((each) => new BareRuntime(each));
  const runs = await timeInTurn(env, questions, runtimes).finally(() => {
    for (const runtime of runtimes) runtime.close();
  });

  const rows = [];
  for (const { name, calls } of runs) {
    const mean = (pick: (call: Call) => number): number => sum(calls.map(pick)) / calls.length;
    const fastest = runtimes
      .map(({ arrangement }, at) => ({ arrangement, time: mean(({ bare }) => bare[at] ?? 0) }))
      .reduce((best, other) => (other.time < best.time ? other : best));
    const times = calls.map(({ time }) => time);
    const cold = [];
    for (const question of questions.slice(0, COLD_RUNS)) cold.push(await timeCommand(env, name, question));
    rows.push([
      `\`${name}\``,
      ...[mean(({ tokens }) => tokens), median(times), quantile(times, 0.95), mean(({ time }) => time)].map(Math.round),
      `${Math.round(fastest.time)} (${describe(fastest.arrangement)})`,
      (mean(({ time }) => time) / fastest.time).toFixed(2),
      Math.round(median(cold)),
    ]);
  }
  const header = ["Tokens", "Median ms", "p95 ms", "Mean ms", "Bare mean ms", "Ratio", "As a command, ms"];
  return table([`${questions.length} questions`, ...header], rows);
}

/** The baseline follows each question at once, since a shared machine's speed drifts from minute to minute. */
function timeInTurn(
  env: NodeJS.ProcessEnv,
  questions: readonly string[],
  runtimes: readonly BareRuntime[],
): Promise<{ name: string; calls: Call[] }[]> {
  const log = new TaskLog();
  return withBrain(env, async (brain) => {
    for (const question of questions.slice(0, WARM_UP_QUESTIONS)) await ACTIONS.ask(brain, `Tell me: ${question}`);
    const runs = [];
    for (const [name, action] of Object.entries(ACTIONS)) {
      const calls: Call[] = [];
      for (const question of questions) {
        log.take();
        const time = await millisecondsOf(async () => requireServed(await action(brain, question)));
        const steps = await Promise.all(log.take().map(stepFor));
        const bare = [];
        for (const runtime of runtimes) bare.push(await runtime.time(steps));
        calls.push({ time, bare, tokens: sum(steps.flatMap(({ inputs }) => inputs.map(({ ids }) => ids.length))) });
      }
      runs.push({ name, calls });
    }
    return runs;
  });
}

/** A reply without its models would be fast and prove nothing. */
function requireServed(lanes: Record<string, { status: string; reason?: string | undefined }>): void {
  const failed = Object.values(lanes).find(({ status }) => status === "unavailable");
  if (failed) throw new Error(failed.reason);
}
