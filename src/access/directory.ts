import { z } from "zod";
import type { Store } from "../store/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { LOCAL_AGENT, LOCAL_USER, type Principal, roleSchema } from "./principal.ts";

/** The people and agents of a brain. */
export class Directory {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** A principal's access as it stands now. Nothing is cached, so a change holds from the next call. */
  async find(name: string): Promise<Principal | undefined> {
    if (name === LOCAL_USER.name) return LOCAL_USER;
    if (name === LOCAL_AGENT.name) return LOCAL_AGENT;
    const { db } = this.#store;
    const row = await db.selectFrom("principals").selectAll().where("name", "=", name).executeTakeFirst();
    if (!row) return undefined;
    if (row.deactivated_at) {
      throw new OnrecordError("unauthenticated", `${name} has been deactivated. Ask an admin of this brain.`);
    }
    const roles = z.array(roleSchema).parse(row.roles.split(",").filter(Boolean));
    if (row.owner) {
      const owner = await this.find(row.owner);
      const shared = roles.filter((role) => owner?.roles.includes(role));
      return { name, kind: row.kind, owner: row.owner, roles: shared, groups: owner?.groups ?? [] };
    }
    const memberships = await db.selectFrom("memberships").select("group_name").where("principal", "=", name).execute();
    return { name, kind: row.kind, owner: null, roles, groups: memberships.map((member) => member.group_name).sort() };
  }
}
