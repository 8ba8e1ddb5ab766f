import { z } from "zod";
import { findSource, MEMORY_SOURCE, visibleSources } from "../access/index.ts";
import { defineAction, linesField, sourceField } from "../action/index.ts";
import type { MemoryServices } from "../memory/index.ts";
import { CATEGORIES, POLICY_VERSION } from "../privacy/index.ts";
import { receiptFields } from "./fields.ts";
import { holds } from "./holds.ts";
import type { CaptureServices } from "./services.ts";

export const resanitize = defineAction({
  name: "resanitize",
  title: "Screen stored text again",
  description:
    "Screen the stored documents that you can see under today's policy and classifier. What is now held is erased, with all that derived from it.",
  role: "admin",
  effect: "destructive",
  audited: ["source", "dry_run"],
  input: z.strictObject({
    source: sourceField.optional(),
    dry_run: z.boolean().default(false).describe("Only say what would be held"),
  }),
  output: z.object({
    policy: z.int(),
    dry_run: z.boolean(),
    screened: z.int(),
    held: z.array(
      z.object({
        source: z.string(),
        path: z.string(),
        category: z.enum(CATEGORIES),
        lines: linesField.optional(),
        earlier_version: z.boolean().optional().describe("Only the document's history holds it, and only that goes"),
      }),
    ),
    doubts: z
      .int()
      .describe("Held for want of a classifier, and now screened again: captures at once, files at their next sync"),
    classifier_failure: receiptFields.classifier_failure,
  }),
  async handler(
    { source: name, dry_run },
    context,
    { quarantine, ingest, memoryUpkeep }: CaptureServices & MemoryServices,
  ) {
    const { view } = context;
    const held = [];
    let [screened, doubts] = [0, 0];
    let classifier_failure: string | undefined;
    await quarantine.expire();
    for (const source of name ? [await findSource(view, name)] : await visibleSources(view)) {
      if (source.provider === MEMORY_SOURCE) continue;
      const documents = await view.db
        .selectFrom("documents")
        .select("id")
        .where("source_id", "=", source.id)
        .orderBy("id")
        .execute();
      const doubted = await holds(view)
        .where("source_id", "=", source.id)
        .where("stage", "=", "doubt")
        .where("disposition", "=", "quarantined")
        .execute();
      const found = await quarantine.rescreen(
        source,
        documents.map(({ id }) => id),
        dry_run,
        context,
      );
      for (const hold of found.held) held.push({ ...hold, source: source.name });
      screened += documents.length;
      doubts += doubted.length;
      classifier_failure ??= found.classifierFailure;
      if (dry_run) continue;
      await quarantine.retryDoubts(doubted, source, context);
      if (found.held.length + doubted.length > 0) await ingest.embed(source, context);
    }
    // Not by its source, which a brain with nothing but proposals has yet to get.
    if (!name || name === MEMORY_SOURCE) {
      const inMemory = await memoryUpkeep.rescreen(context, dry_run);
      held.push(...inMemory.held);
      screened += inMemory.screened;
    }
    return { policy: POLICY_VERSION, dry_run, screened, held, doubts, classifier_failure };
  },
});
