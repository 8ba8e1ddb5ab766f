import { z } from "zod";
import { actingFor, findSource, granteesOf, seesEverything } from "../access/index.ts";
import type { CallContext } from "../action/index.ts";
import { type Ingest, isPushProvider, type SourceRef } from "../ingest/index.ts";
import { OnrecordError } from "../text/errors.ts";

export function writersOf(source: { writers: string }): string[] {
  return z.array(z.string()).parse(JSON.parse(source.writers));
}

/** The source named, if the caller may import into it; otherwise their own, which is made on first use. */
export async function destinationOf(
  name: string | undefined,
  { caller, view }: CallContext,
  ingest: Ingest,
): Promise<SourceRef & { sanitize: boolean }> {
  const owner = actingFor(caller);
  const own = async (): Promise<SourceRef> =>
    ingest.sources.create({
      names: ownNames(seesEverything(caller) ? "captures" : `captures-${owner.normalize("NFC").slice(0, 80)}`),
      provider: "manual",
      location: `imports of ${owner}`,
      owner,
      created_by: caller.name,
      audience: [],
    });
  const existing = view.db
    .selectFrom("sources")
    .select("name")
    .where("location", "=", `imports of ${owner}`)
    .where("owner", "=", owner);
  const source = await findSource(view, name ?? ((await existing.executeTakeFirst()) ?? (await own())).name);
  if (!isPushProvider(source.provider)) {
    throw new OnrecordError(
      "conflict",
      `${source.name} follows a ${source.provider} source, so nothing can be imported into it. Name a manual source, or none.`,
    );
  }
  const writers = writersOf(source);
  const isLocalUser = seesEverything(caller) && caller.kind === "person";
  if (source.owner !== owner && !isLocalUser && !granteesOf(caller).some((grantee) => writers.includes(grantee))) {
    throw new OnrecordError(
      "forbidden",
      `You may read ${source.name} but not import into it. Ask ${source.owner} or an admin to add you to its writers.`,
    );
  }
  return { id: source.id, name: source.name, sanitize: source.sanitize === 1 };
}

function* ownNames(name: string): Generator<string> {
  yield name;
  for (let number = 2; ; number++) yield `${name}-${number}`;
}
