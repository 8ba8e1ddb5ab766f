import type { View } from "../access/index.ts";
import { type Entity, hitsAt, type Lane } from "../search/index.ts";
import type { ModelSource } from "../settings/index.ts";
import { formatCitation } from "../text/citation.ts";
import type { Graphs } from "./graphs.ts";
import type { Answer } from "./question/walk.ts";
import type { Evidence } from "./resolve/graph.ts";

const MOST_ANSWERS = 100;

/** Answers relational questions from the graph, and stays out of all others. */
export function graphLane(graphs: Graphs, models: ModelSource): Lane {
  return {
    name: "graph",
    weight: 1,
    async search({ query, mode, view, scope, signal }) {
      const { mayBeRelational, parseQuestion } = await import("./question/parse-question.ts");
      if (!mayBeRelational(query, await graphs.lexicon())) return { ids: [], status: { status: "skipped" } };

      const { answerQuestion } = await import("./question/answer-question.ts");
      const embedder = mode === "keyword" ? undefined : (await models.current()).embedder;
      const reader = await graphs.readerFor(view, { documents: scope.documents });
      // The names are settled first, so that the embedder is not asked about a graph that lacks their facts.
      await reader.read((graph) => parseQuestion(query, graph));
      const { result: outcome, isCut } = await reader.read((graph) => answerQuestion(query, graph, embedder, signal));
      if (outcome.answers.length === 0) return { ids: [], status: outcome.status };

      const answers = outcome.answers.slice(0, MOST_ANSWERS);
      const hasLeft = await graphs.departures();
      const entities = answers.map(
        ({ entity, relation, inferred, evidence }): Entity => ({
          name: entity.name,
          source: entity.page?.source ?? null,
          path: entity.page?.path ?? null,
          relation: inferred ? `${relation} (inferred)` : relation,
          evidence: evidence.map(citedEvidence),
          ...(hasLeft(entity) && { departed: true }),
        }),
      );
      const reason = isCut
        ? "So many pages speak of this that only the newest were read. `related` reads more."
        : `Only the first ${MOST_ANSWERS} of ${outcome.answers.length} answers. \`related\` lists more.`;
      return {
        ids: await passagesOf(view, answers),
        entities,
        status: isCut || answers.length < outcome.answers.length ? { status: "partial", reason } : outcome.status,
      };
    },
  };
}

export function citedEvidence({ page: { source, path }, lines, quote }: Evidence): Entity["evidence"][number] {
  return { source, path, lines, citation: formatCitation({ source, path, lines }), quote };
}

/** Each answer's own page, at the evidence if that stands there, and then the evidence elsewhere. */
async function passagesOf(view: View, answers: readonly Answer[]): Promise<number[]> {
  const pages = answers.flatMap(({ entity: { page }, evidence }) =>
    page ? [{ documentId: page.documentId, line: evidence.find((one) => one.page === page)?.lines[0] ?? 1 }] : [],
  );
  const quotes = answers.flatMap(({ evidence }) =>
    evidence.slice(0, 1).map(({ page, lines }) => ({ documentId: page.documentId, line: lines[0] })),
  );
  const hits = await hitsAt(view, [...pages, ...quotes]);
  return [...new Set(hits.flatMap((hit) => hit?.id ?? []))];
}
