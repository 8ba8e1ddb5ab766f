import { expect, test, vi } from "vitest";
import { z } from "zod";
import { heldHandler, newQueue, PATIENTLY } from "../../test/support/jobs.ts";
import { enqueue } from "./index.ts";

const context = { signal: new AbortController().signal, advance() {} };
const succeed = async () => {};
const NO_HEARTBEAT = { leaseMs: 3_600_000 };

test("runners that share a queue run each job once", async () => {
  const queue = await newQueue();
  const texts = Array.from({ length: 60 }, (_, index) => `job ${index}`);
  for (const text of texts) await queue.add(text);
  const ran = [];
  const runners = await Promise.all([1, 2, 3, 4].map(() => queue.runner(async (text) => void ran.push(text))));
  await Promise.all(
    runners.map(async (runner) => {
      while (await runner.runNext(context));
    }),
  );
  expect(ran.toSorted()).toEqual(texts.toSorted());
  expect(await runners[0].counts()).toEqual({ queued: 0, running: 0, done: 60, dead: 0 });
});

test("a job of an unknown kind waits for a runner that knows it", async () => {
  const queue = await newQueue();
  const id = await queue.store.write((tx) => enqueue(tx, { name: "newer", payload: z.null() }, null));
  expect(await (await queue.runner(succeed)).runNext(context)).toBeUndefined();
  expect(await queue.job(id)).toMatchObject({ state: "queued", attempts: 0 });
});

test("a failing job waits longer each time, is dead after five attempts, and can be revived", async () => {
  const queue = await newQueue();
  const id = await queue.add("x");
  const run = vi.fn().mockRejectedValue(new Error("no luck"));
  const runner = await queue.runner(run, { retryMs: 3_600_000 });
  const hoursToWait = [];
  for (let attempt = 1; attempt <= 5; attempt++) {
    await queue.makeDue(id);
    expect(await runner.runNext(context)).toEqual({ id, kind: "echo", error: "no luck" });
    expect(await runner.runNext(context)).toBeUndefined();
    hoursToWait.push(Math.round((Date.parse((await queue.job(id)).due_at) - Date.now()) / 3_600_000));
  }
  expect(hoursToWait.slice(0, 4)).toEqual([1, 4, 16, 64]);
  expect(await queue.job(id)).toMatchObject({ state: "dead", last_error: "no luck" });

  run.mockResolvedValue(undefined);
  await runner.revive();
  await runner.finish([id], context);
  expect(await queue.job(id)).toMatchObject({ state: "done", attempts: 1, last_error: null });
});

test("jobs with one key merge until one of them starts", async () => {
  const queue = await newQueue();
  const ids = await Promise.all([1, 2, 3, 4].map(() => queue.add("x", "key")));
  expect(new Set(ids).size).toBe(1);
  expect(await queue.add("x", "another key")).not.toBe(ids[0]);

  const held = heldHandler();
  const running = (await queue.runner(held.run)).runNext(context, { id: ids[0] });
  await held.started;
  expect(await queue.add("x", "key")).not.toBe(ids[0]);
  held.release();
  await running;
});

test("a job whose lease ran out is taken over, and its first runner can no longer change it", async () => {
  const queue = await newQueue();
  const id = await queue.add("x");
  const [stalled, successor] = [heldHandler({ deaf: true }), heldHandler()];
  const first = (await queue.runner(stalled.run, NO_HEARTBEAT)).runNext(context);
  await stalled.started;
  const other = await queue.runner(successor.run, NO_HEARTBEAT);
  expect(await other.runNext(context)).toBeUndefined();

  await queue.makeDue(id);
  const second = other.runNext(context);
  await successor.started;
  const takenOver = await queue.job(id);
  stalled.release();
  expect((await first).error).toContain("took this job over");
  expect(await queue.job(id)).toEqual(takenOver);

  successor.release();
  expect(await second).toEqual({ id, kind: "echo" });
  expect(await queue.job(id)).toMatchObject({ state: "done", attempts: 2 });
});

test("a runner renews its lease, and stops its handler once the lease is another's", async () => {
  const queue = await newQueue();
  const id = await queue.add("x");
  const held = heldHandler();
  const running = (await queue.runner(held.run, { leaseMs: 150 })).runNext(context);
  await held.started;
  const { due_at } = await queue.job(id);
  await expect.poll(async () => (await queue.job(id)).due_at > due_at, PATIENTLY).toBe(true);

  await queue.store.write((tx) => tx.updateTable("jobs").set({ lease: "another's" }).execute());
  expect((await running).error).toContain("took this job over");
});

test("a job that takes down every runner ends up dead", async () => {
  const queue = await newQueue();
  const id = await queue.add("x");
  const run = vi.fn(() => new Promise(() => {}));
  const runner = await queue.runner(run, NO_HEARTBEAT);
  for (let attempt = 1; attempt <= 5; attempt++) {
    void runner.runNext(context);
    await expect.poll(() => run.mock.calls.length, PATIENTLY).toBe(attempt);
    await queue.makeDue(id);
  }
  expect((await runner.runNext(context)).error).toContain("stopped before it finished");
  expect(await queue.job(id)).toMatchObject({ state: "dead" });
});

test("an abort hands the job back, and the attempt does not count", async () => {
  const queue = await newQueue();
  const id = await queue.add("x");
  const held = heldHandler();
  const stop = new AbortController();
  const running = (await queue.runner(held.run)).runNext({ ...context, signal: stop.signal });
  await held.started;
  stop.abort(new Error("stopping"));

  await expect(running).rejects.toThrow("stopping");
  expect(await queue.job(id)).toMatchObject({ state: "queued", attempts: 0, lease: null, last_error: null });
  expect(await (await queue.runner(succeed)).runNext(context)).toEqual({ id, kind: "echo" });
});

test("finish waits for a job that another runner holds", async () => {
  const queue = await newQueue();
  const [theirs, ours] = [await queue.add("theirs"), await queue.add("ours")];
  const held = heldHandler();
  const running = (await queue.runner(held.run)).runNext(context);
  await held.started;
  const run = vi.fn(succeed);
  const finished = (await queue.runner(run)).finish([theirs, ours], context).then(() => queue.job(theirs));
  await expect.poll(async () => (await queue.job(ours)).state, PATIENTLY).toBe("done");
  held.release();

  expect(await finished).toMatchObject({ state: "done", attempts: 1 });
  expect(run).toHaveBeenCalledOnce();
  await running;
});
