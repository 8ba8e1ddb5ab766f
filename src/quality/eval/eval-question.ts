import { z } from "zod";
import { MEMORY_SOURCE, type View } from "../../access/index.ts";
import { type CallContext, type Dispatch, defineAction, pathField, queryField } from "../../action/index.ts";
import { ask } from "../../answer/index.ts";
import type { EventLog } from "../../events/index.ts";
import { laneStatusSchema, type Searcher, search } from "../../search/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import { type AskVariant, askVariantSchema, type SearchVariant, STANDARD, searchVariantSchema } from "./variants.ts";

/** Passages to ask for, so that ten different documents come back. */
const PASSAGES = 30;
const DOCUMENTS_KEPT = 10;
const UNRANKED_VARIANTS: readonly SearchVariant[] = ["keyword", "vector", "hybrid", "identifier_always"];

type Services = Parameters<typeof ask.run>[2] &
  Parameters<typeof search.run>[2] & {
    /** The brain's own searcher, with one part changed. */
    searcherFor(variant: SearchVariant | AskVariant): Searcher;
    /** A log whose events count in no metric. */
    evaluationLog: EventLog;
  };

const documentsField = z.array(z.string()).describe("Each as source:path");
const lanesField = z.record(z.string(), laneStatusSchema);

export const observationSchema = z.object({
  expected: z
    .array(z.object({ label: z.string(), documents: documentsField }))
    .describe("The documents that each of `relevant` names; none when it is not in the brain"),
  searches: z.array(z.object({ variant: searchVariantSchema, documents: documentsField, lanes: lanesField })),
  answers: z.array(
    z.object({
      variant: askVariantSchema,
      status: z.string(),
      answer: z.string(),
      claims: z.int(),
      grounded_claims: z.int(),
      cited: documentsField,
      model: z.string().optional().describe("The language model that answered"),
      fallback: z.string().optional().describe("Why the language model's answer was not used"),
      cost_usd: z.number().nullable(),
      lanes: lanesField,
    }),
  ),
});

type Observation = z.infer<typeof observationSchema>;

export const evalQuestion = defineAction({
  name: "eval_question",
  title: "Run one question of an evaluation",
  description:
    "Put a question to search and ask, as they are and with parts taken away. It counts in no metric and makes no knowledge gap. `onrecord eval` calls it, and any release may change it.",
  role: "reader",
  effect: "read",
  input: z.strictObject({
    question: queryField.min(1),
    relevant: z.array(pathField).max(200).default([]).describe("Paths to look up"),
    search: z.array(searchVariantSchema).max(20).default([STANDARD.search]),
    ask: z.array(askVariantSchema).max(20).default([STANDARD.ask]),
  }),
  output: observationSchema,
  async handler({ question, relevant, ...variants }, context, services: Services) {
    const observed: Observation = { expected: [], searches: [], answers: [] };
    for (const label of relevant)
      observed.expected.push({ label, documents: await documentsNamed(context.view, label) });
    for (const variant of new Set(variants.search))
      observed.searches.push(await searchWith(variant, question, context, services));
    for (const variant of new Set(variants.ask))
      observed.answers.push(await askWith(variant, question, context, services));
    return observed;
  },
});

async function searchWith(
  variant: SearchVariant,
  query: string,
  context: CallContext,
  services: Services,
): Promise<Observation["searches"][number]> {
  const input = { query, limit: PASSAGES, mode: UNRANKED_VARIANTS.includes(variant) ? "hybrid" : "best" };
  const { results, lanes } = await search.run(input, context, { ...services, searcher: services.searcherFor(variant) });
  return { variant, documents: distinct(results).slice(0, DOCUMENTS_KEPT), lanes };
}

async function askWith(
  variant: AskVariant,
  question: string,
  context: CallContext,
  services: Services,
): Promise<Observation["answers"][number]> {
  const varied = { ...services, searcher: services.searcherFor(variant), events: services.evaluationLog };
  const hasDocuments = variant === "full" || variant === "no_memory";
  // A language model's tools must not bring back what was taken away.
  const dispatch: Dispatch = async (caller, name, input, options) => {
    if (name === search.name) return search.run(input, context, varied);
    const reply = hasDocuments ? await services.dispatch(caller, name, input, options) : undefined;
    if (reply && (variant === "full" || !pointsToMemory(reply))) return reply;
    throw new OnrecordError("unavailable", "That is not available for this question. Use search.");
  };
  const answerers = hasDocuments ? services.answerers : [];
  const { status, answer, claims, usage, lanes, ...origin } = await ask.run({ question }, context, {
    ...varied,
    dispatch,
    answerers,
  });
  return {
    variant,
    status,
    answer,
    claims: claims.length,
    grounded_claims: claims.filter(({ grounded }) => grounded).length,
    cited: distinct(claims.flatMap(({ citations }) => citations)),
    model: origin.model,
    fallback: origin.reason,
    cost_usd: usage ? usage.cost_usd : 0,
    lanes,
  };
}

function pointsToMemory(reply: unknown): boolean {
  if (typeof reply !== "object" || reply === null) return false;
  return ("source" in reply && reply.source === MEMORY_SOURCE) || Object.values(reply).some(pointsToMemory);
}

/** People write a path alone, after its source, with folders above the source, or only its end. */
async function documentsNamed(view: View, label: string): Promise<string[]> {
  const written = label
    .replaceAll("\\", "/")
    .replace(/^\.?\/|#L\d+(-L\d+)?$/g, "")
    .normalize("NFC");
  const name = written.split(/[/:]/).at(-1) ?? "";
  // LIKE only narrows the list, so its own wildcards do no harm.
  const rows = await view.db
    .selectFrom("documents")
    .innerJoin("sources", "sources.id", "documents.source_id")
    .select(["sources.name as source", "documents.path"])
    .where("documents.path", "like", `%${name.replace(/[^ -~]+/g, "%")}`)
    .orderBy("documents.id")
    .execute();
  const readings: ((source: string, path: string) => boolean)[] = [
    (source, path) => written === path || written === `${source}:${path}`,
    (source, path) => `/${written}`.endsWith(`/${source}/${path}`),
    (_, path) => path.endsWith(`/${written}`) || written.endsWith(`/${path}`),
  ];
  const matches = readings.map((reads) => rows.filter(({ source, path }) => reads(source, path.normalize("NFC"))));
  return distinct(matches.find((found) => found.length > 0) ?? []);
}

function distinct(places: readonly { source: string; path: string }[]): string[] {
  return [...new Set(places.map(({ source, path }) => `${source}:${path}`))];
}
