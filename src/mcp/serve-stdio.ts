import { Console } from "node:console";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { DrainingTransport } from "./draining-transport.ts";
import { createMcpServer, type McpOptions } from "./mcp-server.ts";

/** Serves both protocol generations until input ends and every call has its answer, or until `signal` aborts. */
export async function serveMcpOverStdio(options: McpOptions, signal: AbortSignal): Promise<void> {
  // Standard output is the wire: a library's stray log line would break it.
  globalThis.console = new Console(process.stderr);
  const transport = new DrainingTransport(process.stdin, process.stdout);
  const server = serveStdio(() => createMcpServer(options), { transport, onerror: options.onError });
  signal.addEventListener("abort", () => void server.close());
  await transport.closed;
}
