import { z } from "zod";
import { enqueue, handleJob, JobRunner } from "../../src/jobs/index.ts";
import { openTestStore, storeLocation } from "./store.ts";

const ECHO = { name: "echo", payload: z.string() };

/** For `expect.poll`: long enough that only a hang fails. */
export const PATIENTLY = { timeout: 60_000 };

/** A new queue for jobs that carry a text. Each of its runners has connections of its own, as a process would. */
export async function newQueue() {
  const location = await storeLocation();
  const store = await openTestStore(location);
  return {
    store,
    add: (text, key?) => store.write((tx) => enqueue(tx, ECHO, text, key)),
    job: (id) => store.db.selectFrom("jobs").selectAll().where("id", "=", id).executeTakeFirstOrThrow(),
    /** As if the job's wait or lease had run out. */
    makeDue: (id) => store.write((tx) => tx.updateTable("jobs").set({ due_at: "2000" }).where("id", "=", id).execute()),
    async runner(run, options = {}) {
      const describeError = (error) => error.message;
      return new JobRunner(await openTestStore(location), [handleJob(ECHO, run)], { describeError, ...options });
    },
  };
}

/** A handler that waits until it is released or, unless it is deaf, aborted. */
export function heldHandler({ deaf = false } = {}) {
  const held = {};
  held.started = new Promise((started) => {
    held.run = (_text, { signal }) =>
      new Promise((resolve, reject) => {
        held.release = resolve;
        if (!deaf) signal.addEventListener("abort", () => reject(signal.reason));
        started();
      });
  });
  return held;
}
