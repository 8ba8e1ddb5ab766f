import { type SelectQueryBuilder, sql } from "kysely";
import { z } from "zod";
import { type Db, type ReadDb, ROWS_PER_STATEMENT, type Schema } from "../store/index.ts";
import { hashText } from "../text/hash.ts";
import { inBatches } from "../text/lists.ts";
import { actingFor, foldAddress, GROUP_PATTERN, NAME_PATTERN, nameSchema, type Principal } from "./principal.ts";

const EVERYONE = "*";
const GROUP_PREFIX = "group:";
/** Marks someone whom an audience of everyone leaves out, such as a guest. Only circles have these. */
const EXCEPT_PREFIX = "except:";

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

/** The email role implies it, and nothing else gives it: a provider's group of that name does not. */
export const EMAIL_GROUP = "onrecord-email";

export function groupsOf({ groups, roles }: Principal): string[] {
  return [...groups.filter((group) => group !== EMAIL_GROUP), ...(roles.includes("email") ? [EMAIL_GROUP] : [])];
}

export function granteesOf(principal: Principal): string[] {
  return [EVERYONE, actingFor(principal), ...groupsOf(principal).map((group) => GROUP_PREFIX + group)];
}

/** The audiences that a principal belongs to. */
export function audiencesOf(
  db: ReadDb,
  principal: Principal,
): SelectQueryBuilder<Schema, "audience_grants", { audience_id: number }> {
  const grants = db.selectFrom("audience_grants").select("audience_id");
  if (principal.audiences) return grants.where("audience_id", "in", [-1, ...principal.audiences]);
  const exception = EXCEPT_PREFIX + actingFor(principal);
  return grants
    .where("grantee", "in", [...granteesOf(principal), exception])
    .groupBy("audience_id")
    .having(sql<boolean>`count(nullif(grantee, ${exception})) = count(*)`);
}

/** A circle is an audience whose grants follow an outside service, so they change in place. */
export async function setCircleGrants(
  tx: Db,
  audienceId: number,
  names: { only: readonly string[] } | { except: readonly string[] },
): Promise<void> {
  await tx.deleteFrom("audience_grants").where("audience_id", "=", audienceId).execute();
  const grantees = "only" in names ? names.only : [EVERYONE, ...names.except.map((name) => EXCEPT_PREFIX + name)];
  await insertGrants(tx, audienceId, [...new Set(grantees)]);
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
  await insertGrants(tx, created.id, grantees);
  return created.id;
}

async function insertGrants(tx: Db, audience_id: number, grantees: readonly string[]): Promise<void> {
  for (const batch of inBatches(grantees, ROWS_PER_STATEMENT)) {
    await tx
      .insertInto("audience_grants")
      .values(batch.map((grantee) => ({ audience_id, grantee })))
      .execute();
  }
}

/** Reads the `grants` column of `audiences`. */
export function decodeAudience(grants: string): Audience {
  const grantees = z.array(z.string()).parse(JSON.parse(grants));
  return grantees.includes(EVERYONE) ? "organisation" : grantees;
}
