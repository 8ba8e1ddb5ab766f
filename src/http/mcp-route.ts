import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Dispatch } from "../action/index.ts";
import { createMcpServer } from "../mcp/index.ts";
import { ACTIONS } from "../root/index.ts";
import type { HttpContext } from "./context.ts";
import { LARGEST_BODY_BYTES } from "./guards.ts";
import type { Logger } from "./logger.ts";

/** MCP over streamable HTTP, in both protocol generations. It keeps no session, so any server can take any request. */
export function serveMcpRequest(c: HttpContext, dispatch: Dispatch, log: Logger): Promise<Response> {
  const { principal } = c.get("credential");
  const requestId = c.get("requestId");
  const server = (): ReturnType<typeof createMcpServer> =>
    createMcpServer({
      actions: ACTIONS,
      allTools: c.req.query("tools") === "all",
      roles: async () => principal.roles,
      client: { call: (name, input, options) => dispatch(principal, name, input, { ...options, requestId }) },
      onError: (err) => log.error({ request_id: requestId, err }, "call failed"),
    });
  return createMcpHandler(server, { maxRequestBodySize: LARGEST_BODY_BYTES }).fetch(c.req.raw);
}
