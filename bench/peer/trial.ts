import { execFile } from "node:child_process";
import { mkdirSync } from "node:fs";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { getDefaultEnvironment, StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { withUsage } from "../support/usage.ts";
import { type Contender, withResults } from "./contenders.ts";

export interface Measured<Result> {
  result: Result;
  cpuSeconds: number;
  /** The sum of each process's peak. */
  megabytes: number;
}

/** Gives the milliseconds that the call took. */
type TimedSearch = (query: string) => Promise<number>;

/** One contender on one fresh index. Each step rejects unless the work was really done. */
export class Trial {
  readonly #contender: Contender;
  readonly #state: string;
  readonly #env: Record<string, string>;

  constructor(contender: Contender, state: string) {
    mkdirSync(state, { recursive: true });
    this.#contender = contender;
    this.#state = state;
    this.#env = { ...getDefaultEnvironment(), ...contender.env(state) };
  }

  add(corpus: string, files: number): Promise<Measured<number>> {
    return this.#run(this.#contender.add(corpus), (output) => this.#contender.addedIn(output) === files);
  }

  update(files: number): Promise<Measured<number>> {
    return this.#run(this.#contender.update, (output) => this.#contender.unchangedIn(output) === files);
  }

  search(query: string): Promise<Measured<number>> {
    return this.#run(this.#contender.search(query), (output) => this.#contender.resultsIn(output) > 0);
  }

  /** Keeps an MCP server running while `work` searches through it. */
  serve<Result>(work: (search: TimedSearch) => Promise<Result>): Promise<Measured<Result>> {
    const { name, node, program, toolCall } = this.#contender;
    const client = new Client({ name: "bench", version: "0" });
    const search: TimedSearch = async (query) => {
      const startedAt = performance.now();
      const reply = await client.callTool(toolCall(query));
      const ms = performance.now() - startedAt;
      if (!withResults.safeParse(reply.structuredContent).data?.results.length)
        throw new Error(`${name} found nothing for "${query}": ${JSON.stringify(reply.content)}`);
      return ms;
    };
    return withUsage(this.#env, async (measured) => {
      const env = Object.fromEntries(Object.entries(measured).map(([key, value = ""]) => [key, value]));
      await client.connect(new StdioClientTransport({ command: node, args: [program, "mcp"], cwd: this.#state, env }));
      return work(search).finally(() => client.close());
    });
  }

  /** Its result is the milliseconds that the command took. */
  #run(args: string[], didTheWork: (output: string) => boolean): Promise<Measured<number>> {
    const { name, node, program } = this.#contender;
    return withUsage(this.#env, async (env) => {
      const startedAt = performance.now();
      const { stdout } = await promisify(execFile)(node, [program, ...args], { cwd: this.#state, env });
      const ms = performance.now() - startedAt;
      if (!didTheWork(stdout)) throw new Error(`${name} ${args.join(" ")} fell short:\n${stdout.slice(0, 2000)}`);
      return ms;
    });
  }
}
