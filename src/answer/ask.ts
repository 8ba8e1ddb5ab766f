import { z } from "zod";
import { asOfField, citedFields, defineAction, queryField, sourceField } from "../action/index.ts";
import type { EventLog } from "../events/index.ts";
import { type Findings, laneStatusSchema, resultOf, resultSchema, type Searcher } from "../search/index.ts";
import type { ModelSource } from "../settings/index.ts";
import type { Answerer } from "./answerer.ts";
import { type Claim, claimsFor, type Excerpt } from "./claims.ts";
import { composeAnswer } from "./compose.ts";

const DECLINED = "Not on record: nothing that you can see in this brain answers this.";
const PASSAGES_CONSIDERED = 10;
const MOST_LEADS = 3;

interface Services {
  searcher: Searcher;
  models: ModelSource;
  events: EventLog;
  answerers: readonly Answerer[];
}

export const ask = defineAction({
  name: "ask",
  title: "Ask the record",
  description:
    "Answer a question with the company's own words. Each claim cites a quote that was checked against the document. When the record does not answer, the status is declined and leads holds the closest passages.",
  role: "reader",
  effect: "read",
  everyday: true,
  audited: ["source"],
  input: z.strictObject({
    question: queryField.min(1, "ask something, such as: how long is parental leave?"),
    source: sourceField.optional(),
    as_of: asOfField,
  }),
  output: z.object({
    status: z.enum(["answered", "declined"]),
    answer: z.string(),
    claims: z.array(
      z.object({
        text: z.string(),
        grounded: z.boolean().describe("What it cites holds most of its words"),
        citations: z.array(z.object({ ...citedFields, quote: z.string() })),
      }),
    ),
    graph: z
      .array(z.object({ from: z.string(), type: z.string(), to: z.string() }))
      .describe("The links between decision records that the claims show"),
    leads: z.array(resultSchema).describe("When declined, the closest passages"),
    provenance: z.enum(["LOCAL"]).describe("LOCAL: chosen from the record, with no language model"),
    lanes: z.record(z.string(), laneStatusSchema),
    event: z.string().describe("This answer's id in the event log"),
  }),
  async handler(
    { question, source, as_of },
    { caller, view: present, signal },
    { searcher, models, events, answerers }: Services,
  ) {
    const startedAt = performance.now();
    const view = present.on(as_of);
    const find = (query: string): Promise<Findings> =>
      searcher.find(view, { query, limit: PASSAGES_CONSIDERED, source, mode: "best", purpose: "answer" }, signal);
    const findings = await find(question);
    let known: Excerpt[] | undefined;
    for (const answerer of answerers) known ??= await answerer({ question, view, findings, signal });
    const { excerpts: chosen, lanes } = known
      ? { excerpts: known, lanes: findings.lanes }
      : await composeAnswer(question, findings, { find, models: await models.current(), signal });
    const companions = new Map(
      chosen.flatMap(({ hit }) => hit.readWith ?? []).map((other) => [other.hit.documentId, other]),
    );
    for (const { hit } of chosen) companions.delete(hit.documentId);
    const excerpts: Excerpt[] = [...chosen, ...companions.values()];
    const claims = await claimsFor(view, excerpts);
    const answered = claims.length > 0;
    const status = answered ? ("answered" as const) : ("declined" as const);
    const answer = answered ? answerText(claims) : DECLINED;

    const event = await events.record({
      kind: "answer",
      principal: caller.name,
      outcome: status,
      model:
        Object.values(lanes)
          .flatMap((lane) => (lane.model && lane.status !== "unavailable" ? [lane.model] : []))
          .join(",") || "none",
      latencyMs: performance.now() - startedAt,
      costUsd: 0,
      input: question,
      output: { answer, claims },
      documentIds: excerpts.flatMap(({ hit }) => [hit.documentId, ...(hit.named ?? [])]),
    });
    const leads = answered ? [] : findings.hits.slice(0, MOST_LEADS).map(resultOf);
    const graph = excerpts.flatMap(({ edges }) => edges ?? []);
    return { status, answer, claims, graph, leads, provenance: "LOCAL" as const, lanes, event };
  },
});

function answerText(claims: readonly Claim[]): string {
  const given = new Set<string>();
  return claims
    .map(({ text, citations }) => {
      const notices = citations.flatMap((cited) => cited.notices ?? []).filter((notice) => !given.has(notice));
      for (const notice of notices) if (notice.includes(":")) given.add(notice);
      return notices.length > 0 ? `(${notices.join("; ")}) ${text}` : text;
    })
    .join("\n");
}
