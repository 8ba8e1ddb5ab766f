import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { getDefaultEnvironment, StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { type Contender, withResults } from "./contenders.ts";

const RECORD_USAGE = new URL("../support/record-usage.mjs", import.meta.url).href;

export interface Usage {
  cpuSeconds: number;
  /** The sum of each process's peak. */
  megabytes: number;
}

export interface McpSession {
  /** Gives the milliseconds that the call took. */
  search(query: string): Promise<number>;
  close(): Promise<Usage>;
}

/** One contender on one fresh index. Each step rejects unless the work was really done. */
export class Trial {
  readonly #contender: Contender;
  readonly #state: string;
  readonly #usageLog: string;

  constructor(contender: Contender, state: string) {
    mkdirSync(state, { recursive: true });
    this.#contender = contender;
    this.#state = state;
    this.#usageLog = join(state, "usage.log");
  }

  add(corpus: string, files: number): Promise<Usage & { ms: number }> {
    return this.#run(this.#contender.add(corpus), (output) => this.#contender.addedIn(output) === files);
  }

  update(files: number): Promise<Usage & { ms: number }> {
    return this.#run(this.#contender.update, (output) => this.#contender.unchangedIn(output) === files);
  }

  search(query: string): Promise<Usage & { ms: number }> {
    return this.#run(this.#contender.search(query), (output) => this.#contender.resultsIn(output) > 0);
  }

  async serve(): Promise<McpSession> {
    const { name, node, program, toolCall } = this.#contender;
    const client = new Client({ name: "bench", version: "0" });
    await client.connect(new StdioClientTransport({ command: node, args: [program, "mcp"], ...this.#start() }));
    return {
      async search(query) {
        const startedAt = performance.now();
        const reply = await client.callTool(toolCall(query));
        const ms = performance.now() - startedAt;
        if (!withResults.safeParse(reply.structuredContent).data?.results.length)
          throw new Error(`${name} found nothing for "${query}": ${JSON.stringify(reply.content)}`);
        return ms;
      },
      close: async () => {
        await client.close();
        return this.#usage();
      },
    };
  }

  async #run(args: string[], didTheWork: (output: string) => boolean): Promise<Usage & { ms: number }> {
    const { name, node, program } = this.#contender;
    const options = this.#start();
    const startedAt = performance.now();
    const { stdout } = await promisify(execFile)(node, [program, ...args], options);
    const ms = performance.now() - startedAt;
    if (!didTheWork(stdout)) throw new Error(`${name} ${args.join(" ")} fell short:\n${stdout.slice(0, 2000)}`);
    return { ms, ...this.#usage() };
  }

  #start(): { cwd: string; env: Record<string, string> } {
    writeFileSync(this.#usageLog, "");
    const recording = { NODE_OPTIONS: `--import ${RECORD_USAGE}`, USAGE_LOG: this.#usageLog };
    return { cwd: this.#state, env: { ...getDefaultEnvironment(), ...this.#contender.env(this.#state), ...recording } };
  }

  #usage(): Usage {
    const processes = readFileSync(this.#usageLog, "utf8").match(/.+/g);
    if (!processes) throw new Error(`${this.#contender.name} ended without recording its memory.`);
    const sum = (column: number): number => processes.reduce((all, line) => all + Number(line.split(" ")[column]), 0);
    return { cpuSeconds: sum(0), megabytes: sum(1) };
  }
}
