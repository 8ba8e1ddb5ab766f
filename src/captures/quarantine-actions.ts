import { z } from "zod";
import { findSource } from "../access/index.ts";
import { defineAction, sourceField } from "../action/index.ts";
import { Quarantine } from "../ingest/index.ts";
import { STAGES } from "../privacy/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { dispositionField } from "./fields.ts";
import { holds } from "./holds.ts";
import type { CaptureServices } from "./services.ts";

/** No text, title or path: any of them can be the very thing that was held. */
const holdSchema = z.object({
  id: z.string(),
  source: z.string(),
  format: z.string(),
  scope: z.enum(["document", "section"]),
  disposition: dispositionField,
  categories: z.array(z.string()),
  stage: z.enum(STAGES).describe("doubt: the floor was unsure, and no classifier could be asked"),
  classifier: z.string().nullable(),
  score: z.number().nullable(),
  policy: z.int(),
  releasable: z.boolean(),
  created_at: z.string(),
  expires_at: z.string().nullable().describe("When an encrypted capture is erased"),
  reviewed_by: z.string().nullable(),
  settled_at: z.string().nullable().describe("When it was reviewed, or expired"),
});

export const quarantineList = defineAction({
  name: "quarantine_list",
  title: "List what is held",
  description:
    "List the privacy screen's verdicts in the sources that you can see, newest first. It never shows what was held.",
  role: "admin",
  effect: "read",
  audited: ["source", "disposition"],
  input: z.strictObject({
    source: sourceField.optional(),
    disposition: dispositionField
      .default("quarantined")
      .describe("suppressed lists the receipts, and allowed the releases"),
    limit: z.int().min(1).max(500).default(50),
    offset: z.int().min(0).default(0),
  }),
  output: z.object({ holds: z.array(holdSchema), more: z.boolean() }),
  async handler({ source, disposition, limit, offset }, { view }, { quarantine }: CaptureServices) {
    const sourceId = source ? (await findSource(view, source)).id : undefined;
    await quarantine.expire();
    const rows = await holds(view)
      .where("disposition", "=", disposition)
      .$if(sourceId !== undefined, (query) => query.where("source_id", "=", sourceId ?? 0))
      .orderBy("holds.created_at", "desc")
      .orderBy("holds.id")
      .limit(limit + 1)
      .offset(offset)
      .execute();
    const described = rows.slice(0, limit).map((hold) => ({
      ...hold,
      scope: hold.first_line === null ? ("document" as const) : ("section" as const),
      categories: hold.categories.split(","),
      releasable: hold.disposition === "quarantined" && Quarantine.isReleasable(hold),
    }));
    return { holds: described, more: rows.length > limit };
  },
});

export const quarantineReview = defineAction({
  name: "quarantine_review",
  title: "Review a hold",
  description: "Suppress held text for good, or release a false alarm. A personnel matter is never released.",
  role: "admin",
  effect: "destructive",
  audited: ["decision"],
  input: z.strictObject({ id: z.string().max(100), decision: z.enum(["suppress", "release"]) }),
  output: z.object({ source: z.string(), disposition: dispositionField, next_step: z.string().optional() }),
  async handler({ id, decision }, context, { quarantine, ingest }: CaptureServices) {
    const { view, caller } = context;
    await quarantine.expire();
    const found = await holds(view).where("holds.id", "=", id).executeTakeFirst();
    if (!found) throw new OnrecordError("not_found", "There is no such hold. Use an id from quarantine_list.");
    const { source: name, ...hold } = found;
    context.note({ hold: id, source: name });
    if (decision === "suppress") {
      await quarantine.suppress(hold, caller.name);
      return { source: name, disposition: "suppressed" as const };
    }
    const source = { id: hold.source_id, name };
    await quarantine.release(hold, source, caller.name, context);
    if (!hold.sealed)
      return { source: name, disposition: "allowed" as const, next_step: `Sync ${name} to bring it in.` };
    await ingest.embed(source, context);
    const again = (await quarantine.holding(source, [hold.path])).some(
      ({ fingerprint }) => fingerprint === hold.fingerprint,
    );
    return again
      ? {
          source: name,
          disposition: "quarantined" as const,
          next_step: "It also holds a personnel matter, so it stays held.",
        }
      : { source: name, disposition: "allowed" as const };
  },
});
