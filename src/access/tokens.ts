import { createHash, randomBytes } from "node:crypto";
import type { Store } from "../store/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { DAY_MS, timestamp } from "../text/time.ts";
import type { Directory } from "./directory.ts";
import { decodeRoles, encodeRoles, type Principal, type Role, withRolesLimitedTo } from "./principal.ts";

const PREFIX = "onr_";
const CODE_LIFETIME_MS = 120_000;

export interface Credential {
  /** Stable for one token, and safe to log. */
  id: string;
  principal: Principal;
}

export interface TokenRecord {
  id: string;
  kind: "token" | "session";
  principal: string;
  /** The owner, when the principal is a person's agent. */
  owner: string | null;
  roles: Role[] | null;
  created_by: string;
  created_at: string;
  expires_at: string | null;
  status: "active" | "expired" | "revoked";
}

interface NewToken {
  kind: "token" | "session";
  principal: string;
  /** Null for whatever the principal holds at each call. */
  roles: readonly Role[] | null;
  createdBy: string;
  expiresAt: string | null;
}

/** A token that was once good, so the audit log can say whose it was. */
export class RefusedToken extends OnrecordError {
  readonly principal: string;

  constructor(principal: string, message: string) {
    super("unauthenticated", message);
    this.principal = principal;
  }
}

/** Bearer tokens and sessions. Only their hashes are stored; 256 random bits need no slow hash. */
export class Tokens {
  readonly #store: Store;
  readonly #directory: Directory;

  constructor(store: Store, directory: Directory) {
    this.#store = store;
    this.#directory = directory;
  }

  static isOurs(secret: string): boolean {
    return secret.startsWith(PREFIX);
  }

  async issue({ kind, principal, roles, createdBy, expiresAt }: NewToken): Promise<{ id: string; token: string }> {
    const token = PREFIX + randomBytes(32).toString("base64url");
    const row = { kind, principal, roles: roles && encodeRoles(roles), created_by: createdBy, expires_at: expiresAt };
    const values = { ...row, ...newIdentity(token) };
    await this.#store.write((tx) => tx.insertInto("tokens").values(values).execute());
    return { id: values.id, token };
  }

  async authenticate(secret: string): Promise<Credential> {
    const row = await this.#store.db
      .selectFrom("tokens")
      .selectAll()
      .where("hash", "=", hashOf(secret))
      .where("kind", "!=", "code")
      .executeTakeFirst();
    if (!row)
      throw new OnrecordError(
        "unauthenticated",
        "This brain does not know that token. Check that it was copied whole.",
      );
    const status = statusOf(row);
    const principal = status === "active" ? await this.#directory.find(row.principal) : undefined;
    if (!principal) {
      const next = row.kind === "session" ? "Run `onrecord login` again" : "Ask for a new one";
      throw new RefusedToken(row.principal, `That ${row.kind} is ${status}. ${next}.`);
    }
    const limited = row.roles === null ? principal : withRolesLimitedTo(principal, decodeRoles(row.roles));
    // A session is renewed by signing in, so its end need not bind the agents that its person sets up.
    return { id: row.id, principal: { ...limited, until: (row.kind === "token" && row.expires_at) || undefined } };
  }

  async list(): Promise<TokenRecord[]> {
    const rows = await this.#store.db
      .selectFrom("tokens")
      .innerJoin("principals", "principals.name", "tokens.principal")
      .selectAll("tokens")
      .select("principals.owner")
      .orderBy("tokens.created_at")
      .execute();
    return rows.flatMap(({ hash: _hash, kind, ...row }) =>
      kind === "code"
        ? []
        : [{ ...row, kind, roles: row.roles === null ? null : decodeRoles(row.roles), status: statusOf(row) }],
    );
  }

  async change(id: string, change: { revoked_at: string } | { expires_at: string }): Promise<void> {
    await this.#store.write((tx) => tx.updateTable("tokens").set(change).where("id", "=", id).execute());
  }

  /** A code that whoever knows the PKCE verifier behind `challenge` can redeem, once. */
  async issueCode(principal: string, challenge: string): Promise<string> {
    const code = randomBytes(32).toString("base64url");
    const row = { kind: "code" as const, principal, created_by: principal, expires_at: timestamp(CODE_LIFETIME_MS) };
    await this.#store.write((tx) =>
      tx
        .insertInto("tokens")
        .values({ ...row, ...newIdentity(`${code}.${challenge}`) })
        .execute(),
    );
    return code;
  }

  /** Returns the name of the principal that the code was issued to. */
  async redeemCode(code: string, verifier: string): Promise<string> {
    const row = await this.#store.write((tx) =>
      tx
        .deleteFrom("tokens")
        .where("hash", "=", hashOf(`${code}.${hashOf(verifier)}`))
        .where("kind", "=", "code")
        .returningAll()
        .executeTakeFirst(),
    );
    if (row && statusOf(row) === "active") return row.principal;
    throw new OnrecordError(
      "unauthenticated",
      "That sign-in has expired or was already used. Run `onrecord login` again.",
    );
  }

  /** Old sessions and codes go; tokens stay on the list, where people look for them. */
  async forgetEndedSessions(): Promise<void> {
    await this.#store.write((tx) =>
      tx
        .deleteFrom("tokens")
        .where("kind", "!=", "token")
        .where("expires_at", "<", timestamp(-30 * DAY_MS))
        .execute(),
    );
  }
}

function newIdentity(secret: string): { id: string; hash: string; created_at: string } {
  return { id: randomBytes(6).toString("hex"), hash: hashOf(secret), created_at: timestamp() };
}

function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("base64url");
}

function statusOf(token: { revoked_at: string | null; expires_at: string | null }): TokenRecord["status"] {
  if (token.revoked_at) return "revoked";
  return token.expires_at && token.expires_at <= timestamp() ? "expired" : "active";
}
