import { z } from "zod";
import { citedFields, defineAction, queryField, sourceField } from "../action/index.ts";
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
    leads: z.array(resultSchema).describe("When declined, the closest passages"),
    provenance: z.enum(["LOCAL"]).describe("LOCAL: chosen from the record, with no language model"),
    lanes: z.record(z.string(), laneStatusSchema),
    event: z.string().describe("This answer's id in the event log"),
  }),
  async handler({ question, source }, { caller, view, signal }, { searcher, models, events, answerers }: Services) {
    const startedAt = performance.now();
    const find = (query: string): Promise<Findings> =>
      searcher.find(view, { query, limit: PASSAGES_CONSIDERED, source, mode: "best" }, signal);
    const findings = await find(question);
    let known: Excerpt[] | undefined;
    for (const answerer of answerers) known ??= await answerer({ question, view, findings, signal });
    const { excerpts, lanes } = known
      ? { excerpts: known, lanes: findings.lanes }
      : await composeAnswer(question, findings, { find, models: await models.current(), signal });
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
      documentIds: excerpts.map(({ hit }) => hit.documentId),
    });
    const leads = answered ? [] : findings.hits.slice(0, MOST_LEADS).map(resultOf);
    return { status, answer, claims, leads, provenance: "LOCAL" as const, lanes, event };
  },
});

function answerText(claims: readonly Claim[]): string {
  return claims
    .map(({ text, citations }) => {
      const notices = citations.flatMap((cited) => cited.notices ?? []);
      return notices.length > 0 ? `(${notices.join("; ")}) ${text}` : text;
    })
    .join("\n");
}
