// The entry point of the child process that runs local models. onnxruntime blocks the event loop while it computes,
// and stopping a worker thread in mid-run aborts the whole process, so models get a process of their own.
import { messageOf } from "../text/errors.ts";
import { priorityOf, type Reply, type Request } from "./local/messages.ts";
import { prepareTask } from "./local/prepare-task.ts";
import { WorkQueue } from "./local/work-queue.ts";

const queue = new WorkQueue();
const running = new Map<number, AbortController>();

function send(reply: Reply): void {
  // Sending fails only when the parent has gone, and then "disconnect" ends this process.
  process.send?.(reply, undefined, {}, () => {});
}

async function run({ id, task, settings }: Request & { type: "run" }): Promise<void> {
  const cancellation = new AbortController();
  running.set(id, cancellation);
  try {
    const processText = await prepareTask(task, settings, (progress) => send({ type: "progress", progress }));
    const outputs = await queue.map(task.texts, processText, priorityOf(task), cancellation.signal);
    send({ type: "done", id, outputs });
  } catch (error) {
    send({ type: "failed", id, message: messageOf(error) });
  } finally {
    running.delete(id);
  }
}

process.on("message", (request: Request) => {
  if (request.type === "run") void run(request);
  else running.get(request.id)?.abort();
});

// What Ctrl-C means is the parent's decision: this process leaves when the parent does.
process.on("SIGINT", () => {});
process.on("disconnect", () => process.exit());
