import type { Answerer, Excerpt } from "../answer/index.ts";
import { type Entity, hitsAt } from "../search/index.ts";
import { collapseSpace } from "../text/fold.ts";

/** The lines share this many characters, so that a long list can still be taken in at a glance. */
const LIST_CHARACTERS = 620;
const SHORTEST_EXTRACT = 40;

/** Answers a relational question with the lane's entities: a line and a quote for each. */
export const graphAnswerer: Answerer = async ({ view, findings: { entities, lanes } }) => {
  const answers = entities.flatMap((entity) => entity.evidence.slice(0, 1).map((evidence) => ({ entity, evidence })));
  // The lane gives a reason for standing aside only when a passage with the question's words would mislead.
  if (answers.length === 0) return lanes.graph?.status === "skipped" && lanes.graph.reason ? [] : undefined;
  const documents = await view.db
    .selectFrom("documents")
    .innerJoin("sources", "sources.id", "documents.source_id")
    .select(["documents.id", "sources.name", "path"])
    .where(
      "path",
      "in",
      answers.map(({ evidence }) => evidence.path),
    )
    .execute();
  const ids = new Map(documents.map(({ id, name, path }) => [`${name}:${path}`, id]));
  const hits = await hitsAt(
    view,
    answers.map(({ evidence: { source, path, lines } }) => ({
      documentId: ids.get(`${source}:${path}`) ?? 0,
      line: lines[0] ?? 1,
    })),
  );
  return answers.flatMap(
    (
      {
        entity,
        evidence: {
          lines: [first = 1, last = first],
          quote,
        },
      },
      at,
    ): Excerpt[] => {
      const hit = hits[at];
      return hit
        ? [{ hit, lines: [first, last], quote, text: lineFor(entity, quote, LIST_CHARACTERS / answers.length) }]
        : [];
    },
  );
};

function lineFor(entity: Entity, quote: string, characters: number): string {
  const marks = [
    "departed" in entity && entity.departed && "(departed)",
    entity.relation.endsWith("(inferred)") && "(inferred)",
  ];
  const label = [entity.name, ...marks].filter(Boolean).join(" ");
  const readable = collapseSpace(quote.replace(/\]\([^)]*\)|\[\[[^\]|]*\||[[\]*`]/g, ""));
  const room = Math.max(SHORTEST_EXTRACT, Math.floor(characters) - label.length);
  if (readable.length <= room) return `${label}: ${readable}`;
  const named = Math.max(0, readable.indexOf(entity.name.split(" ")[0] ?? ""));
  const start = Math.max(0, Math.min(named - Math.floor(room / 2), readable.length - room));
  const cut = readable.slice(start, start + room);
  return `${label}: ${(start > 0 ? cut.replace(/^\S*\s/, "…") : cut).replace(/\s\S*$/, start + room < readable.length ? "…" : "$&")}`;
}
