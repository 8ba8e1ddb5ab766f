import { isIP } from "node:net";
import { hostname } from "node:os";
import { requireSafeUrl } from "../net/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { type OidcConfig, readOidcConfig } from "./auth/oidc-config.ts";

export interface ServerConfig {
  /** The origin at which people reach the server, when that is not the address it listens on. */
  publicUrl: string | undefined;
  /** Names that the Host header may hold. */
  allowedHosts: ReadonlySet<string>;
  oidc: OidcConfig | undefined;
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
  };
}

/** A page on another site can point its own name at this server, but it cannot make a browser send a bare address. */
export function isAllowedHost({ allowedHosts }: ServerConfig, name: string): boolean {
  return allowedHosts.has(name) || isIP(name.replace(/^\[|\]$/g, "")) !== 0;
}
