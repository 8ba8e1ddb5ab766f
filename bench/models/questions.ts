import type { LocalBrain } from "../../src/index.ts";
import { table } from "../support/table.ts";
import { median, millisecondsOf, quantile } from "../support/timing.ts";
import { ARRANGEMENTS, describe, type Step, timeBare } from "./bare-runtime.ts";
import { stepFor, TaskLog } from "./model-work.ts";
import { timeCommand, withBrain } from "./product.ts";

const WARM_UP_QUESTIONS = 8;
const COLD_RUNS = 3;

const ACTIONS = {
  search: async (brain: LocalBrain, query: string) => (await brain.call("search", { query })).lanes,
  ask: async (brain: LocalBrain, question: string) => (await brain.call("ask", { question, local: true })).lanes,
};

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Each action in a running brain and as a command, against bare onnxruntime on the tokens that it sent to its models. */
export async function measureQuestions(env: NodeJS.ProcessEnv, questions: readonly string[]): Promise<string> {
  const log = new TaskLog();
  const runs = await withBrain(env, async (brain) => {
    for (const question of questions.slice(0, WARM_UP_QUESTIONS)) await ACTIONS.ask(brain, `Tell me: ${question}`);
    const measured = [];
    for (const [name, action] of Object.entries(ACTIONS)) {
      const calls = [];
      for (const question of questions) {
        log.take();
        const time = await millisecondsOf(async () => requireServed(await action(brain, question)));
        calls.push({ time, tasks: log.take() });
      }
      measured.push({ name, calls });
    }
    return measured;
  });

  const rows = [];
  for (const { name, calls } of runs) {
    const jobs: Step[][] = [];
    for (const { tasks } of calls) jobs.push(await Promise.all(tasks.map(stepFor)));
    const bare = await fastestBare(jobs);
    const times = calls.map(({ time }) => time);
    const cold = [];
    for (const question of questions.slice(0, COLD_RUNS)) cold.push(await timeCommand(env, name, question));
    const tokens = sum(jobs.flat().flatMap(({ inputs }) => inputs.map(({ ids }) => ids.length))) / jobs.length;
    rows.push([
      `\`${name}\``,
      ...[tokens, median(times), quantile(times, 0.95), sum(times) / jobs.length].map(Math.round),
      `${Math.round(bare.total / jobs.length)} (${bare.arrangement})`,
      (sum(times) / bare.total).toFixed(2),
      Math.round(median(cold)),
    ]);
  }
  const header = ["Tokens", "Median ms", "p95 ms", "Mean ms", "Bare mean ms", "Ratio", "As a command, ms"];
  return table([`${questions.length} questions`, ...header], rows);
}

/** One question seldom has two texts of one length, so there is nothing to batch. */
async function fastestBare(jobs: readonly Step[][]): Promise<{ arrangement: string; total: number }> {
  const tried = [];
  for (const arrangement of ARRANGEMENTS.filter(({ batchSize }) => batchSize === 1)) {
    tried.push({ arrangement: describe(arrangement), total: sum(await timeBare(arrangement, jobs)) });
  }
  return tried.reduce((fastest, trial) => (trial.total < fastest.total ? trial : fastest));
}

/** A reply without its models would be fast and prove nothing. */
function requireServed(lanes: Record<string, { status: string; reason?: string | undefined }>): void {
  const failed = Object.values(lanes).find(({ status }) => status === "unavailable");
  if (failed) throw new Error(failed.reason);
}
