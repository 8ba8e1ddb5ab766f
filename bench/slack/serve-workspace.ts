import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import type { Workspace } from "./workspace.ts";

/** Serves Slack's API on loopback. */
export async function serveWorkspace(
  workspace: Workspace,
  onRequest?: () => void,
): Promise<{ url: string; close(): void }> {
  const server = createServer(async (request, response) => {
    onRequest?.();
    // A client may be killed in mid-request.
    const sent = await text(request).catch(() => undefined);
    if (sent === undefined) return;
    const reply = workspace.answer(request.url?.slice(1) ?? "", new URLSearchParams(sent));
    response.setHeader("content-type", "application/json").end(JSON.stringify({ ok: true, ...reply }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (!address || typeof address === "string") throw new Error("The fake server has no port.");
  return { url: `http://127.0.0.1:${address.port}`, close: () => void server.close() };
}
