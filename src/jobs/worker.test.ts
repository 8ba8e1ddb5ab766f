import { expect, onTestFinished, test, vi } from "vitest";
import { heldHandler, newQueue, PATIENTLY } from "../../test/support/jobs.ts";
import { runWorker } from "./index.ts";

function startWorker(runner, chores = []) {
  const controller = new AbortController();
  const [outcomes, errors] = [[], []];
  const ended = runWorker(runner, {
    signal: controller.signal,
    chores,
    onOutcome: (outcome) => outcomes.push(outcome),
    onError: (error) => errors.push(error),
  });
  const stop = () => {
    controller.abort();
    return ended;
  };
  onTestFinished(stop);
  return { outcomes, errors, stop };
}

test("a worker takes jobs as they arrive, and carries on past one that fails", async () => {
  const queue = await newQueue();
  const run = vi.fn().mockRejectedValueOnce(new Error("no luck"));
  const worker = startWorker(await queue.runner(run, { retryMs: 1 }));
  const id = await queue.add("x");
  await expect
    .poll(() => worker.outcomes, PATIENTLY)
    .toEqual([
      { id, kind: "echo", error: "no luck" },
      { id, kind: "echo" },
    ]);
  expect(worker.errors).toEqual([]);
});

test("chores run at the start and then periodically, even beside a long job, and a failed one runs again", async () => {
  const queue = await newQueue();
  await queue.add("x");
  const held = heldHandler();
  const [often, daily] = [vi.fn(async () => {}), vi.fn(async () => {}).mockRejectedValueOnce(new Error("no luck"))];
  const worker = startWorker(await queue.runner(held.run), [
    { everyMs: 5, run: often },
    { everyMs: 86_400_000, run: daily },
  ]);
  await held.started;
  await expect.poll(() => daily.mock.calls.length, PATIENTLY).toBe(2);
  const before = often.mock.calls.length;
  await expect.poll(() => often.mock.calls.length, PATIENTLY).toBeGreaterThan(before + 3);
  expect(daily).toHaveBeenCalledTimes(2);
  expect(worker.errors).toEqual([new Error("no luck")]);
});

test("a stopped worker hands its job back and resolves", async () => {
  const queue = await newQueue();
  const id = await queue.add("x");
  const held = heldHandler();
  const worker = startWorker(await queue.runner(held.run));
  await held.started;
  await worker.stop();
  expect(await queue.job(id)).toMatchObject({ state: "queued", attempts: 0 });
  expect(worker).toMatchObject({ outcomes: [], errors: [] });
});

test("a worker reports a failing database, and resumes when it is back", async () => {
  const queue = await newQueue();
  const id = await queue.add("x");
  const runner = await queue.runner(async () => {});
  const rename = (from, to) => queue.store.write((tx) => tx.schema.alterTable(from).renameTo(to).execute());
  await rename("jobs", "away");
  const worker = startWorker(runner);
  await expect.poll(() => worker.errors.length, PATIENTLY).toBeGreaterThan(1);
  await rename("away", "jobs");
  await expect.poll(() => worker.outcomes, PATIENTLY).toEqual([{ id, kind: "echo" }]);
});
