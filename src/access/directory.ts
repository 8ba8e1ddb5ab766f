import type { Selectable } from "kysely";
import type { Db, Schema, Store } from "../store/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { groupBy } from "../text/lists.ts";
import { timestamp } from "../text/time.ts";
import {
  decodeRoles,
  encodeRoles,
  LOCAL_AGENT,
  LOCAL_USER,
  type Principal,
  type Role,
  withRolesLimitedTo,
} from "./principal.ts";

const BUILT_IN = [LOCAL_USER, LOCAL_AGENT];

/** A principal as recorded, before its owner's access is applied. */
export interface Member extends Principal {
  /** The part of `roles` and `groups` that the sign-in provider gave, and that only it can take away. */
  fromProvider: { roles: Role[]; groups: string[] };
  signsIn: boolean;
  departed: boolean;
}

/** How every reply names someone to turn to. */
export interface Contact {
  name: string;
  departed: boolean;
}

export interface MemberChange {
  roles?: readonly Role[];
  addGroups?: readonly string[];
  removeGroups?: readonly string[];
}

/** The people and agents of a brain. Nothing is cached, so a change holds from the next call on every server. */
export class Directory {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** A principal's access as it stands now. Rejects when it, or its owner, has been deactivated. */
  async find(name: string): Promise<Principal | undefined> {
    const member = await this.member(name);
    if (!member) return undefined;
    if (member.departed) {
      throw new OnrecordError("unauthenticated", `${name} has been deactivated. Ask an admin of this brain.`);
    }
    const { kind, owner, roles, groups } = member;
    if (!owner) return { name, kind, owner, roles, groups };
    const person = await this.find(owner);
    return withRolesLimitedTo({ name, kind, owner, roles, groups: person?.groups ?? [] }, person?.roles ?? []);
  }

  async member(name: string): Promise<Member | undefined> {
    const builtIn = BUILT_IN.find((principal) => principal.name === name);
    if (builtIn) return { ...builtIn, fromProvider: { roles: [], groups: [] }, signsIn: false, departed: false };
    const { db } = this.#store;
    const row = await db.selectFrom("principals").selectAll().where("name", "=", name).executeTakeFirst();
    return row && memberOf(row, await db.selectFrom("memberships").selectAll().where("principal", "=", name).execute());
  }

  async members(): Promise<Member[]> {
    const { db } = this.#store;
    const rows = await db.selectFrom("principals").selectAll().orderBy("created_at").execute();
    const memberships = groupBy(await db.selectFrom("memberships").selectAll().execute(), (row) => row.principal);
    return rows.map((row) => memberOf(row, memberships.get(row.name) ?? []));
  }

  async departedPeople(): Promise<string[]> {
    const rows = await this.#store.db
      .selectFrom("principals")
      .select("name")
      .where("deactivated_at", "is not", null)
      .where("kind", "=", "person")
      .execute();
    return rows.map((row) => row.name);
  }

  /** Returns a function that marks those who have left. */
  async contacts(): Promise<(name: string) => Contact> {
    const rows = await this.#store.db
      .selectFrom("principals")
      .select("name")
      .where("deactivated_at", "is not", null)
      .execute();
    const departed = new Set(rows.map((row) => row.name));
    return (name) => ({ name, departed: departed.has(name) });
  }

  async create({ name, kind, owner, roles, groups }: Principal): Promise<void> {
    await this.#store.write(async (tx) => {
      const created = await tx
        .insertInto("principals")
        .values({ name, kind, owner, roles: encodeRoles(roles), provider_roles: "", created_at: timestamp() })
        .onConflict((conflict) => conflict.doNothing())
        .returning("name")
        .executeTakeFirst();
      if (!created) throw new OnrecordError("conflict", `The name ${name} was just taken. Choose another.`);
      await joinGroups(tx, name, groups, "local");
    });
  }

  async update(name: string, { roles, addGroups = [], removeGroups = [] }: MemberChange): Promise<void> {
    await this.#store.write(async (tx) => {
      if (roles)
        await tx
          .updateTable("principals")
          .set({ roles: encodeRoles(roles) })
          .where("name", "=", name)
          .execute();
      await joinGroups(tx, name, addGroups, "local");
      if (removeGroups.length === 0) return;
      await tx
        .deleteFrom("memberships")
        .where("principal", "=", name)
        .where("origin", "=", "local")
        .where("group_name", "in", removeGroups)
        .execute();
    });
  }

  /** In one step: ends a principal and its agents with all their tokens, and hands on its sources. */
  async deactivate(name: string, successor: string | undefined): Promise<void> {
    const now = timestamp();
    await this.#store.write(async (tx) => {
      const owned = await tx
        .selectFrom("sources")
        .select("id")
        .where("owner", "=", name)
        .where("deleted_at", "is", null)
        .executeTakeFirst();
      if (successor) await tx.updateTable("sources").set({ owner: successor }).where("owner", "=", name).execute();
      else if (owned) {
        throw new OnrecordError("conflict", `${name} owns sources. Name a successor, who will own and see them.`);
      }
      const ending = tx
        .selectFrom("principals")
        .select("name")
        .where((eb) => eb.or([eb("name", "=", name), eb("owner", "=", name)]));
      await tx.updateTable("principals").set({ deactivated_at: now }).where("name", "in", ending).execute();
      await tx
        .updateTable("tokens")
        .set({ revoked_at: now })
        .where("principal", "in", ending)
        .where("revoked_at", "is", null)
        .execute();
    });
  }

  /** Tokens stay revoked, agents deactivated and sources with their successor. */
  async reactivate(name: string): Promise<void> {
    await this.#store.write((tx) =>
      tx.updateTable("principals").set({ deactivated_at: null }).where("name", "=", name).execute(),
    );
  }
}

export function isBuiltIn(name: string): boolean {
  return BUILT_IN.some((principal) => principal.name === name);
}

export async function joinGroups(
  tx: Db,
  principal: string,
  groups: readonly string[],
  origin: "local" | "provider",
): Promise<void> {
  if (groups.length === 0) return;
  await tx
    .insertInto("memberships")
    .values(groups.map((group_name) => ({ principal, group_name, origin })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

function memberOf(row: Selectable<Schema["principals"]>, memberships: Schema["memberships"][]): Member {
  const names = (rows: Schema["memberships"][]): string[] =>
    [...new Set(rows.map((member) => member.group_name))].sort();
  return {
    name: row.name,
    kind: row.kind,
    owner: row.owner,
    roles: decodeRoles(row.roles, row.provider_roles),
    groups: names(memberships),
    fromProvider: {
      roles: decodeRoles(row.provider_roles),
      groups: names(memberships.filter(({ origin }) => origin === "provider")),
    },
    signsIn: row.subject !== null,
    departed: row.deactivated_at !== null,
  };
}
