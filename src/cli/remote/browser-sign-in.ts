import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { z } from "zod";
import { OnrecordError } from "../../text/errors.ts";
import { MINUTE_MS } from "../../text/time.ts";
import { requestJson } from "./remote-client.ts";

const PATIENCE_MS = 10 * MINUTE_MS;
const sessionSchema = z.object({ token: z.string(), id: z.string() });

/** Signs in through the company's provider. The browser brings a one-time code back to a port on this machine. */
export async function signInThroughBrowser(
  server: string,
  visit: (url: string) => void,
  signal: AbortSignal,
): Promise<{ token: string; session: string }> {
  // Fails here, and says what to do instead, when the server has no provider.
  await requestJson(`${server}/.well-known/oauth-protected-resource`, { signal });
  const verifier = randomBytes(32).toString("base64url");
  const challenge = createHash("sha256").update(verifier).digest("base64url");
  const listener = createServer();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  try {
    const { port } = z.object({ port: z.number() }).parse(listener.address());
    const arriving = awaitCode(listener, challenge, signal);
    visit(`${server}/auth/login?port=${port}&challenge=${challenge}`);
    const { token, id } = sessionSchema.parse(
      await requestJson(`${server}/auth/token`, { body: { code: await arriving, verifier }, signal }),
    );
    return { token, session: id };
  } finally {
    listener.close().closeAllConnections();
  }
}

function awaitCode(listener: Server, challenge: string, signal: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    setTimeout(
      () => reject(new OnrecordError("unauthenticated", "Nobody signed in. Run `onrecord login` again.")),
      PATIENCE_MS,
    ).unref();
    listener.on("request", (request, response) => {
      const query = new URLSearchParams(request.url?.split("?")[1]);
      if (query.get("challenge") !== challenge) {
        response.writeHead(404).end();
        return;
      }
      const [code, refusal] = [query.get("code"), query.get("error") ?? "The sign-in failed. Try again."];
      response.writeHead(200, { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" });
      response.end(code ? "You are signed in to Onrecord. You can close this tab." : refusal, () =>
        code ? resolve(code) : reject(new OnrecordError("forbidden", refusal)),
      );
    });
  });
}
