import { z } from "zod";
import { type Db, ROWS_PER_STATEMENT } from "../store/index.ts";
import { hashText } from "../text/hash.ts";
import { inBatches } from "../text/lists.ts";
import { actingFor, foldAddress, GROUP_PATTERN, NAME_PATTERN, nameSchema, type Principal } from "./principal.ts";

const EVERYONE = "*";
const GROUP_PREFIX = "group:";

export const grantSchema = nameSchema(
  `(${GROUP_PREFIX}${GROUP_PATTERN}|${NAME_PATTERN})`,
  "a grant is a principal's name or group:NAME",
  200 + GROUP_PREFIX.length,
).overwrite(foldAddress);

export function isGroupGrant(grant: string): boolean {
  return grant.startsWith(GROUP_PREFIX);
}

/** The whole organisation, or a list of grants. An empty list leaves a source to its owner. */
export type Audience = "organisation" | readonly string[];

export function granteesOf(principal: Principal): string[] {
  return [EVERYONE, actingFor(principal), ...principal.groups.map((group) => GROUP_PREFIX + group)];
}

export async function storeAudience(tx: Db, audience: Audience): Promise<number> {
  const grantees = audience === "organisation" ? [EVERYONE] : [...new Set(audience)].sort();
  const grants = JSON.stringify(grantees);
  const grants_hash = hashText(grants);
  const created = await tx
    .insertInto("audiences")
    .values({ grants, grants_hash })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!created) {
    const existing = tx.selectFrom("audiences").select("id").where("grants_hash", "=", grants_hash);
    return (await existing.executeTakeFirstOrThrow()).id;
  }
  for (const batch of inBatches(grantees, ROWS_PER_STATEMENT)) {
    await tx
      .insertInto("audience_grants")
      .values(batch.map((grantee) => ({ audience_id: created.id, grantee })))
      .execute();
  }
  return created.id;
}

/** Reads the `grants` column of `audiences`. */
export function decodeAudience(grants: string): Audience {
  const grantees = z.array(z.string()).parse(JSON.parse(grants));
  return grantees.includes(EVERYONE) ? "organisation" : grantees;
}
