import type { Db, Store } from "../store/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { timestamp } from "../text/time.ts";
import { joinGroups } from "./directory.ts";
import { encodeRoles, type Role } from "./principal.ts";

/** A person as the sign-in provider describes them, already verified. */
export interface ProviderIdentity {
  /** Issuer and subject: the only identifier that a provider promises never to reuse. */
  subject: string;
  /** Verified and in lower case. Access tokens often carry none. */
  email: string | undefined;
  /** Undefined when the claims say nothing of groups, which then stay as they are. */
  access: { groups: readonly string[]; roles: readonly Role[] } | undefined;
  /** For a first sign-in whose claims say nothing of groups. */
  defaultRoles: readonly Role[];
  issuedAt: string;
}

/** Ties the provider's identities to principals. */
export class SignIns {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Returns the person's name, creating them on first sight. Older claims never overwrite newer ones. */
  async accept(identity: ProviderIdentity): Promise<string> {
    const { subject, access, issuedAt } = identity;
    const linked = (db: Pick<Db, "selectFrom">): Promise<{ name: string; claims_at: string | null } | undefined> =>
      db.selectFrom("principals").select(["name", "claims_at"]).where("subject", "=", subject).executeTakeFirst();
    const isNews = (claimsAt: string | null): boolean => access !== undefined && (claimsAt ?? "") < issuedAt;

    const known = await linked(this.#store.db);
    if (known && !isNews(known.claims_at)) return known.name;

    return this.#store.write(async (tx) => {
      await this.#store.lock(tx, "sign-ins");
      const { name, claims_at } = (await linked(tx)) ?? { name: await link(tx, identity), claims_at: null };
      if (access && isNews(claims_at)) {
        const change = { provider_roles: encodeRoles(access.roles), claims_at: issuedAt };
        await tx.updateTable("principals").set(change).where("name", "=", name).execute();
        await tx.deleteFrom("memberships").where("principal", "=", name).where("origin", "=", "provider").execute();
        await joinGroups(tx, name, access.groups, "provider");
      }
      return name;
    });
  }
}

/** A person whom an admin added by email address becomes this identity; nobody else's name can be taken over. */
async function link(tx: Db, { subject, email, defaultRoles }: ProviderIdentity): Promise<string> {
  if (!email) {
    throw new OnrecordError(
      "unauthenticated",
      "The provider gave no verified email address. Sign in once with `onrecord login`, or have the provider add the email claim.",
    );
  }
  const sameAddress = await tx.selectFrom("principals").selectAll().where("name", "=", email).executeTakeFirst();
  const fields = { subject, provider_roles: encodeRoles(defaultRoles) };
  if (!sameAddress) {
    await tx
      .insertInto("principals")
      .values({ ...fields, name: email, kind: "person", roles: "", created_at: timestamp() })
      .execute();
    return email;
  }
  if (sameAddress.kind !== "person" || sameAddress.subject !== null) {
    throw new OnrecordError("forbidden", `${email} already belongs to another account in this brain. Ask an admin.`);
  }
  await tx.updateTable("principals").set(fields).where("name", "=", sameAddress.name).execute();
  return sameAddress.name;
}
