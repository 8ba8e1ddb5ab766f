import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { Brain } from "../root/index.ts";
import { messageOf, OnrecordError, systemCodeOf } from "../text/errors.ts";
import { createApp } from "./app.ts";
import { readServerConfig } from "./config.ts";
import type { Logger } from "./logger.ts";

/** Inside the 30 seconds that process managers usually allow. */
const SHUTDOWN_GRACE_MS = 25_000;
/** Longer than a proxy keeps an idle connection, so that it never reuses one just as it closes. */
const KEEP_ALIVE_MS = 75_000;

export interface ServeOptions {
  host: string;
  port: number;
  env: NodeJS.ProcessEnv;
  log: Logger;
}

export interface RunningServer {
  url: string;
  /** Stops accepting, and lets requests in flight finish. */
  close(): Promise<void>;
}

export async function startServer(brain: Brain, { host, port, env, log }: ServeOptions): Promise<RunningServer> {
  const config = readServerConfig(env, host);
  const provider = config.oidc && new (await import("./auth/provider.ts")).Provider(config.oidc);
  const app = createApp({ brain, config, provider, log });
  const listener = getRequestListener(app.fetch);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, listener);
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const cause = systemCodeOf(error) === "EADDRINUSE" ? "the port is in use" : messageOf(error);
    throw new OnrecordError(
      "unavailable",
      `Cannot listen on ${host}:${port}: ${cause}. Choose another with --host or --port.`,
    );
  }
  const address = server.address();
  const boundPort = typeof address === "object" && address ? address.port : port;
  return { url: `http://${host.includes(":") ? `[${host}]` : host}:${boundPort}`, close: () => drain(server) };
}

async function drain(server: Server): Promise<void> {
  const closed = once(server.close(), "close");
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}
