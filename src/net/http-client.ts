import type { Dispatcher, RequestInit, Response } from "undici";
import { messageOf, systemCodeOf } from "../text/errors.ts";
import type { ProxySettings } from "./proxy-settings.ts";

const dispatchers = new Map<string, Dispatcher>();

/** Node's own `fetch` ignores the proxy variables. This one never times out by itself: pass a signal. */
export async function fetchThroughProxy(url: string, init: RequestInit, proxy: ProxySettings): Promise<Response> {
  const undici = await import("undici");
  const key = JSON.stringify(proxy);
  const dispatcher = dispatchers.get(key) ?? createDispatcher(undici, proxy);
  dispatchers.set(key, dispatcher);
  return undici.fetch(url, { ...init, dispatcher });
}

function createDispatcher(
  { Agent, EnvHttpProxyAgent }: Pick<typeof import("undici"), "Agent" | "EnvHttpProxyAgent">,
  proxy: ProxySettings,
): Dispatcher {
  const patient = { headersTimeout: 0, bodyTimeout: 0 };
  if (!proxy.httpProxy && !proxy.httpsProxy) return new Agent(patient);
  // The constructor warns that it is experimental, which users can do nothing about.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return new EnvHttpProxyAgent({ ...proxy, ...patient });
  } catch {
    throw new Error("HTTPS_PROXY or HTTP_PROXY is not a valid http:// or https:// address");
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** `fetch` says only "fetch failed", and keeps the reason in a chain of causes. */
export function rootCauseOf(error: unknown): string {
  if (error instanceof Error && error.cause instanceof Error) return rootCauseOf(error.cause);
  return messageOf(error) || (systemCodeOf(error) ?? "unknown error");
}

/** Messages reach logs and agents, so passwords in addresses and the given secret are taken out. */
export function withoutCredentials(message: string, secret: string | undefined): string {
  const hidden = secret ? message.replaceAll(secret, "[redacted]") : message;
  return hidden.replace(/\/\/[^/\s]*@/g, "//");
}
