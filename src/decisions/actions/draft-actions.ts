import { z } from "zod";
import { actingFor, type View } from "../../access/index.ts";
import { defineAction, pathField } from "../../action/index.ts";
import type { Ingest, ProposalStore } from "../../ingest/index.ts";
import { scrubSecrets } from "../../privacy/index.ts";
import { messageOf, OnrecordError } from "../../text/errors.ts";
import { hashText } from "../../text/hash.ts";
import { groupBy } from "../../text/lists.ts";
import type { Alerts } from "../alerts.ts";
import { collisionSchema, proposalField } from "../check/collision.ts";
import type { CheckServices } from "../services.ts";
import { placeOf } from "./shapes.ts";

interface Services extends CheckServices {
  ingest: Ingest;
  proposals: ProposalStore;
  alerts: Alerts;
}

const idField = z
  .string()
  .regex(/^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$/, "up to 100 letters, digits, dots and dashes, like move-to-kafka")
  .refine((id) => scrubSecrets(id) === id, "it looks like a secret; choose another id");

const draftSchema = z.object({
  id: z.string(),
  label: z.literal("PROPOSAL"),
  state: z
    .enum(["pending", "indexed", "failed"])
    .describe("indexed: read back and checked. Save it again to retry the others"),
  error: z.string().nullable(),
  author: z.string(),
  created_at: z.string(),
  text: z.string(),
  proposes_to_replace: z.array(z.string()).describe("As source:path. The records stay as they are"),
});

type StoredDraft = z.infer<typeof draftSchema> & { row: number; hash: string };

async function readDrafts(view: View, name?: string): Promise<StoredDraft[]> {
  const drafts = view.db.selectFrom("drafts").$if(name !== undefined, (query) => query.where("name", "=", name ?? ""));
  const targets = await view.db
    .selectFrom("draft_evidence")
    .innerJoin("documents", "documents.id", "draft_evidence.document_id")
    .innerJoin("sources", "sources.id", "documents.source_id")
    .select(["draft_id", "sources.name as source", "path"])
    .where("role", "=", "proposes_to_replace")
    .orderBy("path")
    .execute();
  const byDraft = groupBy(targets, (target) => target.draft_id);
  return (await drafts.selectAll().orderBy("id").execute()).map(({ id, name, owner, content_hash, ...draft }) => ({
    ...draft,
    row: id,
    hash: content_hash,
    id: name,
    label: "PROPOSAL",
    author: owner,
    proposes_to_replace: byDraft.get(id)?.map(placeOf) ?? [],
  }));
}

export const decisionDraftSave = defineAction({
  name: "decision_draft_save",
  title: "Save a proposal",
  description:
    "Save a draft decision, labelled PROPOSAL, and check it. It changes no record and never supports an answer.",
  role: "writer",
  effect: "write",
  input: z.strictObject({
    id: idField,
    text: proposalField,
    replaces: z.array(pathField).max(20).default([]).describe("Records that it proposes to replace"),
  }),
  output: z.object({ ...draftSchema.shape, unchanged: z.boolean(), collisions: z.array(collisionSchema) }),
  async handler({ id, text, replaces }, { caller, view, signal }, services: Services) {
    const [{ findRecord }, { checkProposal }] = await Promise.all([
      import("../find-record.ts"),
      import("../check/check-proposal.ts"),
    ]);
    const log = await services.decisions.of(view);
    const targets = [...new Set(replaces.map((name) => findRecord(log, name)))];
    const documentIds = targets.map(({ documentId }) => documentId).sort();
    const content_hash = hashText(JSON.stringify([text, documentIds]));
    const conflict = new OnrecordError(
      "conflict",
      `The draft "${id}" exists with other content, and was left as it is. Choose another id, or delete it first.`,
    );
    const visible = await readDrafts(view, id);
    const same = visible.find(({ hash }) => hash === content_hash);
    if (visible.length > 0 && !same) throw conflict;
    if (!same) await services.ingest.refuseSensitive(text, signal);

    const stored = same
      ? { id: same.row, content_hash }
      : await services.proposals.addDraft({
          name: id,
          owner: actingFor(caller),
          text,
          content_hash,
          replaces: documentIds,
        });
    if (stored.content_hash !== content_hash) throw conflict;
    const readBack = async (): Promise<StoredDraft> => {
      const draft = (await readDrafts(view, id)).find(({ row }) => row === stored.id);
      if (draft?.text === text) return draft;
      throw new OnrecordError(
        "conflict",
        `The draft "${id}" could not be read back: you no longer see a record that it rests on. Save it under another id.`,
      );
    };
    const draft = await readBack();
    try {
      const { collisions } = await checkProposal({ text, replaces: targets }, view, services, signal);
      if (draft.state !== "indexed") {
        await services.alerts.raise({ draft_id: stored.id }, collisions, signal);
        await services.proposals.settleDraft(stored.id);
      }
      return { ...(await readBack()), unchanged: draft.state === "indexed", collisions };
    } catch (error) {
      if (draft.state === "indexed" || signal.aborted) throw error;
      await services.proposals.settleDraft(stored.id, scrubSecrets(messageOf(error)));
      return { ...(await readBack()), unchanged: false, collisions: [] };
    }
  },
});

export const decisionDraftList = defineAction({
  name: "decision_draft_list",
  title: "List proposals",
  description: "List the saved draft decisions, or read one.",
  role: "reader",
  effect: "read",
  input: z.strictObject({ id: idField.optional() }),
  output: z.object({ drafts: z.array(draftSchema) }),
  handler: async ({ id }, { view }) => ({ drafts: await readDrafts(view, id) }),
});

export const decisionDraftDelete = defineAction({
  name: "decision_draft_delete",
  title: "Delete a proposal",
  description: "Delete a draft decision and its alert. Only its author or an admin may.",
  role: ["writer", "admin"],
  effect: "destructive",
  input: z.strictObject({ id: idField }),
  output: z.object({ deleted: z.string() }),
  async handler({ id }, { caller, view }, { proposals }: Pick<Services, "proposals">) {
    const drafts = await readDrafts(view, id);
    if (drafts.length === 0)
      throw new OnrecordError("not_found", `There is no draft "${id}". \`onrecord decisions drafts\` lists them.`);
    const draft =
      drafts.find(({ author }) => author === actingFor(caller)) ??
      (caller.roles.includes("admin") ? drafts[0] : undefined);
    if (!draft)
      throw new OnrecordError("forbidden", `The draft "${id}" is someone else's. Ask its author or an admin.`);
    await proposals.deleteDraft(draft.row);
    return { deleted: id };
  },
});
