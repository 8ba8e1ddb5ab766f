import { z } from "zod";
import { defineAction, documentFields, placeFields, queryField, sourceField } from "../action/index.ts";
import type { EventLog } from "../events/index.ts";
import { laneStatusSchema, resultOf, resultSchema, type Searcher } from "../search/index.ts";
import type { ModelSource } from "../settings/index.ts";
import { type Claim, claimsFor } from "./claims.ts";
import { composeAnswer } from "./compose.ts";

const DECLINED = "Not on record: nothing that you can see in this brain answers this.";
const MOST_LEADS = 3;

interface Services {
  searcher: Searcher;
  models: ModelSource;
  events: EventLog;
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
        citations: z.array(z.object({ ...placeFields, citation: z.string(), ...documentFields, quote: z.string() })),
      }),
    ),
    leads: z.array(resultSchema).describe("When declined, the closest passages"),
    provenance: z.enum(["LOCAL"]).describe("LOCAL: chosen from the record, with no language model"),
    lanes: z.record(z.string(), laneStatusSchema),
    event: z.string().describe("This answer's id in the event log"),
  }),
  async handler({ question, source }, { caller, view, signal }, { searcher, models, events }: Services) {
    const startedAt = performance.now();
    const { excerpts, closest, lanes } = await composeAnswer(question, {
      find: (query, limit) => searcher.find(view, { query, limit, source, mode: "best" }, signal),
      models: await models.current(),
      signal,
    });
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
    const leads = answered ? [] : closest.slice(0, MOST_LEADS).map(resultOf);
    return { status, answer, claims, leads, provenance: "LOCAL" as const, lanes, event };
  },
});

function answerText(claims: readonly Claim[]): string {
  return claims
    .map(({ text, citations }) => (citations.some((cited) => cited.outdated) ? `(Marked outdated) ${text}` : text))
    .join("\n");
}
