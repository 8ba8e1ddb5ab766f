import { actingFor, type Principal, seesEverything } from "../access/index.ts";
import { type MemoryChange, type NewMemoryChange, withInherited } from "../ingest/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { collapseSpace, fold } from "../text/fold.ts";
import { hashText } from "../text/hash.ts";
import { type EntryName, entryToChange, type Reader } from "./entries.ts";
import { checkEvidence } from "./evidence.ts";
import type { Draft } from "./fields.ts";
import { EMAIL_RULES_KEY, headingOf, pathOf, titleOf } from "./keys.ts";
import { locateQuotes } from "./locate-quotes.ts";

type Tier = MemoryChange["tier"];

/** A change before it has an author. */
export type Plan = Omit<NewMemoryChange, "author" | "acting_for" | "origin" | "path" | "fingerprint">;

export function withAuthor(plan: Plan, author: Principal, origin: MemoryChange["origin"]): NewMemoryChange {
  const fingerprint = hashText(collapseSpace(fold(plan.body)));
  return { ...plan, origin, fingerprint, path: pathOf(plan), author: author.name, acting_for: actingFor(author) };
}

/** Works out which entry a draft changes, and finds its quotes. */
export async function planSave(reader: Reader, draft: Draft, defaultTier: Tier): Promise<Plan> {
  const { key, body } = draft;
  const isRules = key === EMAIL_RULES_KEY;
  const asked = draft.tier ?? (draft.group === undefined ? (isRules ? "company" : undefined) : "team");
  if (isRules && (asked !== "company" || draft.evidence?.length))
    throw new OnrecordError(
      "invalid_input",
      `${key} binds the whole company, so it takes no other tier and no evidence.`,
    );
  if (draft.group !== undefined && asked !== "team")
    throw new OnrecordError("invalid_input", "Only the team tier has a group. Leave it out, or set tier to team.");

  const base = await baseOf(reader, { ...draft, tier: asked }, defaultTier);
  refuseOlderVersion(base, draft);
  const live = base?.kind === "save" ? base : undefined;
  const tier = asked ?? base?.tier ?? defaultTier;
  const evidence = await locateQuotes(reader.view, draft.evidence ?? []);
  if (evidence.some(({ document_id }) => document_id === base?.document_id))
    throw new OnrecordError("invalid_input", "An entry cannot be its own evidence. Quote the document behind it.");
  const keptTitle = live && headingOf(live.body) !== live.title ? live.title : undefined;
  return {
    key,
    body,
    tier,
    base,
    evidence,
    kind: "save",
    scope: scopeOf(reader.caller, tier, draft.group ?? (base?.tier === "team" ? base.scope : undefined)),
    title: draft.title ?? headingOf(body) ?? keptTitle ?? titleOf(key),
    canonical: (draft.canonical ?? live?.canonical) ? 1 : 0,
    reason: draft.reason || null,
    grounds: await withInherited(
      reader.view.db,
      evidence.map(({ document_id }) => document_id),
    ),
  };
}

/** A change that says what `version` said, with its evidence and its audience, as the successor of `base`. */
export async function planCopy({ view }: Reader, version: MemoryChange, base: MemoryChange): Promise<Plan> {
  const { id, key, tier, scope, kind, title, body, canonical } = version;
  const evidence = ((await checkEvidence(view, [id])).get(id) ?? []).map(({ stored }) => stored);
  const rows = await view.db.selectFrom("memory_grounds").select("document_id").where("change_id", "=", id).execute();
  const grounds = rows.map(({ document_id }) => document_id);
  return { key, tier, scope, kind, title, body, canonical, base, evidence, grounds, reason: null };
}

export function refuseOlderVersion(
  base: MemoryChange | undefined,
  { key, base_version }: Pick<Draft, "key" | "base_version">,
): void {
  if (base_version === undefined || base_version === base?.version) return;
  if (base_version === 0 && base?.kind !== "save") return;
  const state = base ? `is at version ${base.version}, not ${base_version}` : "does not exist";
  throw new OnrecordError("conflict", `"${key}" ${state}, so nothing was saved. Read it again and redo your change.`);
}

/** A draft stands apart from the shared entry with its key. Saving a team's entry for the company widens it. */
async function baseOf(reader: Reader, name: EntryName, defaultTier: Tier): Promise<MemoryChange | undefined> {
  const live = (entry: MemoryChange | undefined): MemoryChange | undefined =>
    entry?.kind === "save" ? entry : undefined;
  if (name.id !== undefined) return entryToChange(reader, name);
  const exact = await entryToChange(reader, { ...name, tier: name.tier ?? defaultTier });
  if (name.tier === undefined) return live(exact) ?? live(await entryToChange(reader, name)) ?? exact;
  if (name.tier !== "company") return exact;
  return live(exact) ?? live(await entryToChange(reader, { ...name, tier: "team" })) ?? exact;
}

function scopeOf(author: Principal, tier: Tier, named: string | undefined): string {
  if (tier !== "team") return tier === "private" ? actingFor(author) : "";
  const { groups } = author;
  const group = named ?? (groups.length === 1 ? groups[0] : undefined);
  const choices = groups.length > 0 ? `Yours are: ${groups.join(", ")}.` : "You are in none; choose another tier.";
  if (group === undefined)
    throw new OnrecordError(
      "invalid_input",
      `The team tier needs a group. ${seesEverything(author) ? "Set group to its name." : choices}`,
    );
  if (groups.includes(group) || seesEverything(author)) return group;
  throw new OnrecordError("forbidden", `Only its members write for the group ${group}. ${choices}`);
}
