import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { z } from "zod";

export type Interface = "http" | "mcp";

export interface Caller {
  /** Rejects with the server's own words unless the action succeeded. */
  call(action: string, input: Record<string, unknown>): Promise<unknown>;
  close(): Promise<void>;
}

/** With models, fifty callers share two cores, and wait longer than the SDK does by default. */
const PATIENCE_MS = 300_000;

export async function connect(via: Interface, url: string, token: string): Promise<Caller> {
  const headers = { authorization: `Bearer ${token}` };
  if (via === "http") {
    return {
      async call(action, input) {
        const response = await fetch(`${url}/api/v1/${action}`, {
          method: "POST",
          headers: { ...headers, "content-type": "application/json" },
          body: JSON.stringify(input),
        });
        if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
        return response.json();
      },
      close: async () => {},
    };
  }
  const client = new Client({ name: "load", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }));
  return {
    async call(name, input) {
      const result = await client.callTool({ name, arguments: input }, { timeout: PATIENCE_MS });
      if (result.isError) throw new Error(JSON.stringify(result.content));
      return result.structuredContent;
    },
    close: () => client.close(),
  };
}

const lanesSchema = z.object({
  lanes: z.record(z.string(), z.object({ status: z.string(), reason: z.string().optional() })).default({}),
});

/** A reply that had to do without a model is a failure here, though it is none to the server. */
export function requireAllLanes(reply: unknown): void {
  for (const [lane, { status, reason }] of Object.entries(lanesSchema.parse(reply).lanes))
    if (status === "unavailable") throw new Error(`${lane}: ${reason}`);
}
