import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { z } from "zod";
import type { Encoder } from "../../src/models/local/encoder.ts";
import { installModel } from "../../src/models/local/install-model.ts";
import { readLocalSettings } from "../../src/models/local/local-settings.ts";
import type { Reply, Request, Task } from "../../src/models/local/messages.ts";
import { readModelTraits } from "../../src/models/local/model-traits.ts";
import { processText } from "../../src/models/local/prepare-task.ts";
import { loadTokenizer, type ModelInput } from "../../src/models/local/tokenizer.ts";
import type { Step } from "./bare-runtime.ts";

const started = z.object({ process: z.custom<ChildProcess>() });

/** Listens in on what a brain in this process asks of its model processes. Make it before they start. */
export class TaskLog {
  #tasks: Task[] = [];
  #unanswered = 0;

  constructor() {
    subscribe("child_process", (message) => {
      const child = started.parse(message).process;
      // It gets its channel just after it is announced.
      Object.defineProperty(child, "send", {
        configurable: true,
        set: (send: (request: Request, ...rest: unknown[]) => boolean) =>
          Object.defineProperty(child, "send", {
            value: (request: Request, ...rest: unknown[]) => {
              if (request.type === "run") this.#add(request.task);
              return send.call(child, request, ...rest);
            },
          }),
      });
      child.on("message", (reply: Reply) => {
        if (reply.type === "done" || reply.type === "failed") this.#unanswered--;
      });
    });
  }

  /** The tasks since the last call. One that was shared between processes is whole again. */
  take(): Task[] {
    return this.#tasks.splice(0);
  }

  #add(task: Task): void {
    const last = this.#tasks.at(-1);
    if (this.#unanswered++ > 0 && last?.kind === task.kind) last.texts = [...last.texts, ...task.texts];
    else this.#tasks.push({ ...task });
  }
}

const readers = new Map<string, Omit<Encoder, "run"> & { graph: string }>();

/** The very tokens that Onrecord gives the model for a task. */
export async function stepFor(task: Task): Promise<Step> {
  const key = JSON.stringify(task.source);
  const reader = readers.get(key) ?? (await readerFor(task));
  readers.set(key, reader);
  const inputOf = (text: string): Promise<ModelInput> =>
    new Promise((resolve, reject) => {
      processText({ ...reader, run: (input) => new Promise(() => resolve(input)) }, task, text).catch(reject);
    });
  return { graph: reader.graph, inputs: await Promise.all(task.texts.map(inputOf)) };
}

async function readerFor({ source }: Task): Promise<Omit<Encoder, "run"> & { graph: string }> {
  const { folder, name, graph } = await installModel(source, readLocalSettings(process.env), () => {});
  return { graph, traits: await readModelTraits(folder, name), tokenizer: await loadTokenizer(folder) };
}
