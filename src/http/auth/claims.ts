import { groupNameSchema, type ProviderIdentity, principalNameSchema } from "../../access/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import type { OidcConfig } from "./oidc-config.ts";

type Claims = Record<string, unknown>;

/**
 * Maps verified claims to an identity. A sign-in's claims are `complete`, so no groups there means none; an access
 * token often just leaves them out.
 */
export function identityOf(config: OidcConfig, claims: Claims, { complete }: { complete: boolean }): ProviderIdentity {
  const claimed = claimAt(claims, config.groupsClaim);
  const groups = [claimed].flat().flatMap((group) => groupNameSchema.safeParse(group).data ?? []);
  const roles = [
    ...config.defaultRoles,
    ...[claimed].flat().flatMap((group) => config.rolesByGroup.get(String(group)) ?? []),
  ];
  return {
    subject: `${claims.iss} ${claims.sub}`,
    email: verifiedEmail(config, claims),
    access: complete || claimed !== undefined ? { groups, roles } : undefined,
    defaultRoles: config.defaultRoles,
    // A token that does not say when it was issued can fill in groups, but never outrank claims that do.
    issuedAt: new Date(complete ? Date.now() : Number(claims.iat ?? 0) * 1000).toISOString(),
  };
}

export function requireAllowedDomain({ domains }: OidcConfig, email: string): void {
  const domain = email.slice(email.lastIndexOf("@") + 1).toLowerCase();
  if (!email.includes("@") || !domains.includes(domain)) {
    throw new OnrecordError(
      "forbidden",
      `${email} is not in a domain that may use this brain. Sign in with your company account.`,
    );
  }
}

function verifiedEmail(config: OidcConfig, { email, email_verified }: Claims): string | undefined {
  const address = principalNameSchema.safeParse(email).data?.toLowerCase();
  if (address === undefined) return undefined;
  requireAllowedDomain(config, address);
  // Some providers send the flag as a string.
  const verified = email_verified === undefined ? config.trustEmail : String(email_verified) === "true";
  return verified ? address : undefined;
}

/** A claim's name may hold dots, as URLs do, or be a path into nested claims. */
function claimAt(claims: Claims, name: string): unknown {
  if (Object.hasOwn(claims, name)) return claims[name];
  return name
    .split(".")
    .reduce<unknown>(
      (value, key) => (typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined),
      claims,
    );
}
