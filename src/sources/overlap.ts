import { join, sep } from "node:path";
import { decodeAudience, type View } from "../access/index.ts";
import type { Listing } from "../connectors/index.ts";
import type { Ingest } from "../ingest/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { repositoryOf } from "./locations.ts";

export function holds(outer: string, inner: string): boolean {
  return join(inner, sep).startsWith(join(outer, sep));
}

/**
 * Indexing restricted files a second time would quietly publish them. What the caller cannot see is always refused;
 * what they can, unless they have named the new audience themselves.
 */
export async function refuseOverlap(
  { location, listing, audienceGiven }: { location: string; listing: Listing; audienceGiven: boolean },
  view: View,
  ingest: Ingest,
): Promise<void> {
  const reaches = (other: string): boolean =>
    holds(other, location) ||
    (holds(location, other) && listing.items.some(({ path }) => holds(other, join(location, path))));

  for (const source of await ingest.sources.all()) {
    if (!reaches(repositoryOf(source.location))) continue;
    const visible = await view.db
      .selectFrom("sources")
      .innerJoin("audiences", "audiences.id", "sources.audience_id")
      .select("grants")
      .where("sources.id", "=", source.id)
      .executeTakeFirst();
    const restricted = await ingest.sources.countRestricted(source.id);
    const restrictedInView = await view.db
      .selectFrom("documents")
      .select("id")
      .where("source_id", "=", source.id)
      .where("audience_id", "is not", null)
      .execute();
    if (!visible || restrictedInView.length < restricted) {
      throw new OnrecordError(
        "forbidden",
        "That folder overlaps documents that you cannot see. Have them shared with you first, or choose another folder.",
      );
    }
    if (!audienceGiven && (restricted > 0 || decodeAudience(visible.grants) !== "organisation")) {
      throw new OnrecordError(
        "conflict",
        `That folder overlaps ${source.name}, which not everyone may see, and would show it to the whole organisation. Leave those files out with a .onrecordignore, or name an --audience.`,
      );
    }
  }
}
