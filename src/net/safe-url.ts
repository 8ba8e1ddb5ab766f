import { OnrecordError } from "../text/errors.ts";

export function isLoopback({ hostname }: URL): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127(\.\d+){3}$/.test(hostname);
}

/** An address that tokens may be sent to: HTTPS, or plain HTTP that stays on this machine. */
export function requireSafeUrl(label: string, text: string, env: NodeJS.ProcessEnv): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol) || url.username || url.password) {
    throw new OnrecordError("invalid_input", `${label} must be an address like https://brain.example.com.`);
  }
  if (url.protocol === "http:" && !isLoopback(url) && !env.ONRECORD_ALLOW_HTTP) {
    throw new OnrecordError(
      "invalid_input",
      `${label} is ${url.origin}, where tokens would travel unencrypted. Use https://, or set ONRECORD_ALLOW_HTTP=1 on a network that you trust.`,
    );
  }
  return url;
}
