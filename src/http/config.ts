import { isIP } from "node:net";
import { hostname } from "node:os";
import { requireSafeUrl } from "../net/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { type OidcConfig, readOidcConfig } from "./auth/oidc-config.ts";

const DEFAULT_MAX_REQUESTS = 256;

export interface ServerConfig {
  /** The origin at which people reach the server, when that is not the address it listens on. */
  publicUrl: string | undefined;
  /** Names that the Host header may hold. */
  allowedHosts: ReadonlySet<string>;
  oidc: OidcConfig | undefined;
  /** How many requests may be in flight at once. */
  maxRequests: number;
}

export function readServerConfig(env: NodeJS.ProcessEnv, listenHost: string): ServerConfig {
  const publicUrl = env.ONRECORD_PUBLIC_URL
    ? requireSafeUrl("ONRECORD_PUBLIC_URL", env.ONRECORD_PUBLIC_URL, env)
    : undefined;
  if (publicUrl && publicUrl.pathname !== "/") {
    throw new OnrecordError(
      "invalid_input",
      `ONRECORD_PUBLIC_URL cannot have a path. Give the server a host of its own.`,
    );
  }
  const maxRequests = Number(env.ONRECORD_MAX_REQUESTS || DEFAULT_MAX_REQUESTS);
  if (!Number.isInteger(maxRequests) || maxRequests < 1)
    throw new OnrecordError("invalid_input", "ONRECORD_MAX_REQUESTS must be a whole number above 0, such as 256.");
  const hosts = [
    "localhost",
    listenHost,
    hostname(),
    publicUrl?.hostname,
    ...(env.ONRECORD_ALLOWED_HOSTS?.split(/[\s,]+/) ?? []),
  ];
  return {
    publicUrl: publicUrl?.origin,
    allowedHosts: new Set(hosts.flatMap((host) => (host ? [host.toLowerCase().replace(/:\d+$/, "")] : []))),
    oidc: readOidcConfig(env),
    maxRequests,
  };
}

/** A page on another site can point its own name at this server, but it cannot make a browser send a bare address. */
export function isAllowedHost({ allowedHosts }: ServerConfig, name: string): boolean {
  return allowedHosts.has(name) || isIP(name.replace(/^\[|\]$/g, "")) !== 0;
}
