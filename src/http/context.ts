import type { Context } from "hono";
import type { Credential } from "../access/index.ts";
import type { Brain } from "../root/index.ts";
import type { Provider } from "./auth/provider.ts";
import type { ServerConfig } from "./config.ts";
import type { Logger } from "./logger.ts";

export interface HttpEnv {
  Variables: {
    requestId: string;
    credential: Credential;
    /** For logs and metrics; only ever the name of a real action. */
    action: string | undefined;
  };
}

export type HttpContext = Context<HttpEnv>;

/** What the routes share. */
export interface ServerParts {
  brain: Brain;
  config: ServerConfig;
  provider: Provider | undefined;
  log: Logger;
}

/** The origin that clients know the server by. The Host header has been checked by the time this is used. */
export function originOf(c: HttpContext, config: ServerConfig): string {
  return config.publicUrl ?? new URL(c.req.url).origin;
}
