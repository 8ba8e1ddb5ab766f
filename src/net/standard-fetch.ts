import { fetchThroughProxy } from "./http-client.ts";
import { readProxySettings } from "./proxy-settings.ts";

/** A `fetch` for SDKs that honours the proxy variables. It follows no redirect, and reads each reply whole. */
export function standardFetch(env: NodeJS.ProcessEnv): typeof fetch {
  return async (input, init) => {
    const request = new Request(input, init);
    const reply = await fetchThroughProxy(
      request.url,
      {
        method: request.method,
        headers: Object.fromEntries(request.headers),
        body: request.body && (await request.text()),
        signal: init?.signal,
        redirect: "error",
      },
      readProxySettings(env),
    );
    return new Response((await reply.text()) || null, { status: reply.status, headers: [...reply.headers] });
  };
}
