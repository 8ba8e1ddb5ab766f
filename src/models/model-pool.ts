import type { LocalSettings } from "./local/local-settings.ts";
import { type Outputs, type Priority, priorityOf, type Task } from "./local/messages.ts";
import { ModelProcessClient } from "./model-process-client.ts";
import type { DownloadProgress } from "./types.ts";

/** A few questions' worth. For less, a second process would take longer to load than it could save. */
const CHARACTERS_WORTH_A_HELPER = 50_000;
const HELPER_IDLE_MS = 5 * 60_000;
/** What a text costs however short it is, in characters. */
const COST_OF_A_RUN = 80;
/** Models read no further than about this. */
const LONGEST_READ = 1600;

interface Member {
  client: ModelProcessClient;
  /** The work that it has been given and has not returned. */
  load: Record<Priority, number>;
}

interface Helper extends Member {
  models: Map<string, "loading" | "ready">;
  retirement: NodeJS.Timeout;
}

/**
 * Shares texts between the model process and, while there is steady work, a helper. Two processes that each take whole
 * texts outrun one with twice the threads. A text's result is the same in both.
 */
export class ModelPool {
  readonly #settings: LocalSettings;
  readonly #main: Member;
  #helper: Helper | undefined;
  #costWithoutHelper = 0;
  #closed = false;

  constructor(settings: LocalSettings, onDownload: ((progress: DownloadProgress) => void) | undefined) {
    this.#settings = settings;
    this.#main = { client: new ModelProcessClient(settings, onDownload), load: { query: 0, bulk: 0 } };
  }

  async run<Kind extends keyof Outputs>(
    task: Task & { kind: Kind },
    signal: AbortSignal | undefined,
  ): Promise<Outputs[Kind][]> {
    const helper = this.#helperFor(task);
    if (!helper) return runOn<Kind>(this.#main, task, signal);

    const priority = priorityOf(task);
    const helped = helpersShare(task.texts, this.#main.load[priority] - helper.load[priority]);
    const part = (isHelped: boolean): typeof task => ({
      ...task,
      texts: task.texts.filter((_, index) => helped.has(index) === isHelped),
    });
    const [own, others] = await Promise.all([
      runOn<Kind>(this.#main, part(false), signal),
      runOn<Kind>(helper, part(true), signal).catch(() => {
        signal?.throwIfAborted();
        void this.#dismiss(helper);
        return runOn<Kind>(this.#main, part(true), signal);
      }),
    ]);
    return task.texts.flatMap((_, index) => (helped.has(index) ? others : own).splice(0, 1));
  }

  /** Calls in flight are rejected. Resolves once the processes have gone. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([this.#main.client.close(), this.#helper && this.#dismiss(this.#helper)]);
  }

  /** The helper, if it can take part of this task at once. Otherwise it may get ready for the next. */
  #helperFor(task: Task): Helper | undefined {
    if (!this.#settings.usesHelper || this.#closed || task.texts.length === 0) return undefined;
    if (!this.#helper) {
      this.#costWithoutHelper += costOf(task.texts);
      if (this.#costWithoutHelper < CHARACTERS_WORTH_A_HELPER) return undefined;
      this.#helper = this.#hire();
    }
    const helper = this.#helper;
    helper.retirement.refresh();
    const model = JSON.stringify([task.kind, task.source]);
    if (!helper.models.has(model)) void this.#prepare(helper, model, task);
    return helper.models.get(model) === "ready" ? helper : undefined;
  }

  #hire(): Helper {
    const helper: Helper = {
      client: new ModelProcessClient(this.#settings, undefined),
      load: { query: 0, bulk: 0 },
      models: new Map(),
      retirement: setTimeout(() => this.#dismiss(helper), HELPER_IDLE_MS).unref(),
    };
    return helper;
  }

  /** The main process goes first, so that only it downloads. Whoever called it hears of its failures. */
  async #prepare(helper: Helper, model: string, task: Task): Promise<void> {
    const trial = { ...task, texts: ["ready"] };
    helper.models.set(model, "loading");
    try {
      await this.#main.client.run(trial, undefined);
    } catch {
      helper.models.delete(model);
      return;
    }
    try {
      await helper.client.run(trial, undefined);
      helper.models.set(model, "ready");
    } catch {
      await this.#dismiss(helper);
    }
  }

  #dismiss(helper: Helper): Promise<void> {
    clearTimeout(helper.retirement);
    if (this.#helper === helper) {
      this.#helper = undefined;
      this.#costWithoutHelper = 0;
    }
    return helper.client.close();
  }
}

async function runOn<Kind extends keyof Outputs>(
  { client, load }: Member,
  task: Task & { kind: Kind },
  signal: AbortSignal | undefined,
): Promise<Outputs[Kind][]> {
  const [priority, cost] = [priorityOf(task), costOf(task.texts)];
  load[priority] += cost;
  try {
    return await client.run<Kind>(task, signal);
  } finally {
    load[priority] -= cost;
  }
}

/** The places of the texts that the helper must take for both to end together. The longest are dealt out first. */
function helpersShare(texts: readonly string[], mainsExtraLoad: number): Set<number> {
  const share = new Set<number>();
  let surplus = mainsExtraLoad;
  const costs = texts.map((text, index) => ({ index, cost: costOf([text]) }));
  for (const { index, cost } of costs.sort((a, b) => b.cost - a.cost)) {
    if (surplus > 0) share.add(index);
    surplus += surplus > 0 ? -cost : cost;
  }
  return share;
}

function costOf(texts: readonly string[]): number {
  return texts.reduce((sum, text) => sum + COST_OF_A_RUN + Math.min(text.length, LONGEST_READ), 0);
}
