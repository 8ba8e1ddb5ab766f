import { ROLES, type Role, roleSchema } from "../../access/index.ts";
import { requireSafeUrl } from "../../net/index.ts";
import { OnrecordError } from "../../text/errors.ts";

export interface OidcConfig {
  /** Exactly as configured: clients compare issuers letter by letter. */
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
  scopes: string;
  /** What an access token's `aud` must hold. By default, the MCP endpoint's address. */
  audience: string | undefined;
  domains: readonly string[];
  /** For providers that verify addresses but send no `email_verified`. */
  trustEmail: boolean;
  groupsClaim: string;
  defaultRoles: readonly Role[];
  rolesByGroup: ReadonlyMap<string, readonly Role[]>;
  /** What lets the process's requests go through a proxy. */
  env: NodeJS.ProcessEnv;
}

export function readOidcConfig(env: NodeJS.ProcessEnv): OidcConfig | undefined {
  if (!env.ONRECORD_OIDC_ISSUER) return undefined;
  requireSafeUrl("ONRECORD_OIDC_ISSUER", env.ONRECORD_OIDC_ISSUER, env);
  const required = (name: string, meaning: string): string => {
    const value = env[name]?.trim();
    if (value) return value;
    throw new OnrecordError("invalid_input", `Sign-in needs ${name}: ${meaning}.`);
  };
  return {
    issuer: env.ONRECORD_OIDC_ISSUER,
    clientId: required("ONRECORD_OIDC_CLIENT_ID", "the id that the provider gave this application"),
    clientSecret: env.ONRECORD_OIDC_CLIENT_SECRET || undefined,
    scopes: env.ONRECORD_OIDC_SCOPES || "openid email profile",
    audience: env.ONRECORD_OIDC_AUDIENCE || undefined,
    domains: listOf(required("ONRECORD_OIDC_DOMAINS", "the email domains that may sign in").toLowerCase()).map(
      (domain) => domain.replace(/^@/, ""),
    ),
    trustEmail: ["1", "true"].includes(env.ONRECORD_OIDC_TRUST_EMAIL ?? ""),
    groupsClaim: env.ONRECORD_OIDC_GROUPS_CLAIM || "groups",
    defaultRoles: rolesOf("ONRECORD_OIDC_DEFAULT_ROLES", env.ONRECORD_OIDC_DEFAULT_ROLES ?? "reader,writer"),
    rolesByGroup: new Map(
      (env.ONRECORD_OIDC_ROLES ?? "")
        .split(";")
        .filter((rule) => rule.trim())
        .map(roleRule),
    ),
    env,
  };
}

function roleRule(rule: string): [group: string, roles: Role[]] {
  const split = rule.lastIndexOf("=");
  if (split < 1) {
    throw new OnrecordError(
      "invalid_input",
      `ONRECORD_OIDC_ROLES holds "${rule}". Write it like it-team=admin;leads=reviewer,email.`,
    );
  }
  return [rule.slice(0, split).trim(), rolesOf("ONRECORD_OIDC_ROLES", rule.slice(split + 1))];
}

function rolesOf(variable: string, text: string): Role[] {
  const roles = roleSchema.array().safeParse(listOf(text));
  if (roles.success) return roles.data;
  throw new OnrecordError("invalid_input", `${variable} names the roles "${text}". Choose from ${ROLES.join(", ")}.`);
}

function listOf(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}
