import { z } from "zod";
import { actingFor, findSource, type View } from "../access/index.ts";
import { defineAction, pathField, sourceField } from "../action/index.ts";
import { loadConversationScrubber } from "../privacy/index.ts";
import { CAPTURE_KINDS, captureSchema } from "../text/capture.ts";
import { OnrecordError } from "../text/errors.ts";
import { collapseSpace } from "../text/fold.ts";
import { dispositionField } from "./fields.ts";

const PREVIEW_CHARACTERS = 200;
/** Enough for the scrubber to see the whole of anything that the preview would cut in two. */
const SCRUBBED_CHARACTERS = 3000;

const storedDetails = captureSchema.shape.details.pick({ kind: true, tags: true, metadata: true });

const summarySchema = z.object({
  source: z.string(),
  provider: z.string(),
  path: z.string(),
  kind: z.enum(CAPTURE_KINDS),
  title: z.string().nullable(),
  date: z.string(),
  place: z.string().nullable(),
  url: z.string().nullable(),
  tags: z.array(z.string()),
  preview: z.string().describe("Its opening, without links or contact details"),
});

export const captureList = defineAction({
  name: "capture_list",
  title: "List captures",
  description:
    "List the captures that you can see, newest import first, each with a redacted preview. Held ones are not listed.",
  role: "reader",
  effect: "read",
  audited: ["source"],
  input: z.strictObject({
    source: sourceField.optional(),
    limit: z.int().min(1).max(200).default(20),
    offset: z.int().min(0).default(0),
  }),
  output: z.object({ captures: z.array(summarySchema), more: z.boolean() }),
  async handler({ source, limit, offset }, { view }) {
    const rows = await captures(view, source ? (await findSource(view, source)).id : undefined)
      .orderBy("documents.id", "desc")
      .limit(limit + 1)
      .offset(offset)
      .execute();
    return { captures: await Promise.all(rows.slice(0, limit).map(summarise)), more: rows.length > limit };
  },
});

export const captureGet = defineAction({
  name: "capture_get",
  title: "Read a capture",
  description:
    "Read one capture's details and preview, or with exact its stored text. Of a held one, only the disposition is given.",
  role: "reader",
  effect: "read",
  audited: ["source", "exact"],
  input: z.strictObject({ source: sourceField, path: pathField, exact: z.boolean().default(false) }),
  output: z.object({
    disposition: dispositionField,
    capture: summarySchema
      .extend({ metadata: z.record(z.string(), z.unknown()), text: z.string().optional() })
      .optional(),
  }),
  async handler({ source: name, path, exact }, { view, caller }) {
    const source = await findSource(view, name);
    const row = await captures(view, source.id).where("path", "=", path).executeTakeFirst();
    if (row)
      return {
        disposition: "allowed" as const,
        capture: { ...(await summarise(row)), text: exact ? row.text : undefined },
      };
    // That something was held is itself telling, so the source's other readers do not learn it.
    const hold =
      (caller.roles.includes("admin") || source.owner === actingFor(caller)) &&
      (await view.db
        .selectFrom("holds")
        .select("disposition")
        .where("source_id", "=", source.id)
        .where("path", "=", path)
        .where("disposition", "!=", "allowed")
        .executeTakeFirst());
    if (hold) return hold;
    throw new OnrecordError("not_found", `${source.name} has no such capture. Use a path from capture_list.`);
  },
});

function captures(view: View, sourceId: number | undefined) {
  return view.db
    .selectFrom("documents")
    .innerJoin("sources", "sources.id", "documents.source_id")
    .innerJoin("document_versions", "document_versions.document_id", "documents.id")
    .select(["sources.name as source", "provider", "path", "title", "date", "place", "url", "capture", "text"])
    .where("capture", "is not", null)
    .where("ended_at", "is", null)
    .$if(sourceId !== undefined, (query) => query.where("source_id", "=", sourceId ?? 0));
}

async function summarise<Row extends { capture: string | null; text: string }>({
  capture,
  text,
  ...row
}: Row): Promise<Omit<Row, "capture" | "text"> & z.infer<typeof storedDetails> & { preview: string }> {
  const scrub = await loadConversationScrubber();
  const opening = [...collapseSpace(scrub(text.slice(0, SCRUBBED_CHARACTERS)))];
  const preview = opening.slice(0, PREVIEW_CHARACTERS).join("") + (opening.length > PREVIEW_CHARACTERS ? "…" : "");
  return { ...row, ...storedDetails.parse(JSON.parse(capture ?? "")), preview };
}
