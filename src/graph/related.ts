import { z } from "zod";
import { defineAction, placeFields } from "../action/index.ts";
import { parseCitation } from "../text/citation.ts";
import { OnrecordError } from "../text/errors.ts";
import { citedEvidence } from "./graph-lane.ts";
import type { Graphs } from "./graphs.ts";
import { KINDS } from "./language/kinds.ts";
import { MENTIONS } from "./records.ts";
import type { Graph } from "./resolve/build-graph.ts";
import { compareText, type Entity, type Fact } from "./resolve/graph.ts";

const MOST_QUOTES = 3;
export const LEAST_CONFIDENCE = 0.2;

export const entitySchema = z.object({
  name: z.string(),
  kind: z.enum(KINDS).nullable(),
  source: z.string().nullable(),
  path: z.string().nullable().describe("Its own page, if it has one"),
  departed: z.boolean().optional().describe("A person whose account has been deactivated"),
});

const linkSchema = z.object({
  subject: entitySchema,
  relation: z.string(),
  object: entitySchema,
  status: z.enum(["current", "ended", "denied"]),
  hop: z.int(),
  origin: z.enum(["declared", "extracted", "inferred"]),
  confidence: z.number(),
  starts: z.string().nullable().describe("YYYY, YYYY-MM or YYYY-MM-DD"),
  ends: z.string().nullable(),
  evidence: z.array(z.object({ ...placeFields, citation: z.string(), quote: z.string(), date: z.string().nullable() })),
});

export const related = defineAction({
  name: "related",
  title: "Walk the graph",
  description: "List the links of a person, team, company, project, service or meeting, each with its quote.",
  role: "reader",
  effect: "read",
  everyday: true,
  audited: ["depth"],
  input: z.strictObject({
    entity: z.string().trim().min(1).max(4400).describe("A name, or source:path"),
    relation: z.string().max(40).optional().describe("Such as owns or reports_to"),
    depth: z.int().min(1).max(3).default(1),
    history: z.boolean().default(false).describe("Also ended and denied links"),
    limit: z.int().min(1).max(1000).default(50),
  }),
  output: z.object({
    entity: entitySchema,
    links: z.array(linkSchema),
    total: z.int(),
    partial: z.boolean().optional().describe("Only the newest pages were read; a higher limit reads more"),
  }),
  async handler({ entity: name, relation, depth, history, limit }, { view }, { graphs }: { graphs: Graphs }) {
    const relations = [...(await graphs.lexicon()).types.keys(), MENTIONS];
    if (relation !== undefined && !relations.includes(relation)) {
      throw new OnrecordError(
        "invalid_input",
        `There is no relation "${relation}". Use one of: ${relations.join(", ")}.`,
      );
    }
    const wanted = ({ status, confidence }: Fact): boolean =>
      (history || status === "current") && confidence >= LEAST_CONFIDENCE;
    const reader = await graphs.readerFor(view, { breadth: limit });
    const { result, isCut } = await reader.read((graph) => {
      const bearers = bearersOf(graph, name);
      const [only] = bearers.length === 1 ? bearers : [];
      return { bearers, found: only ? factsWithin(graph, only, { depth, relation }, wanted) : new Map<Fact, number>() };
    });
    const { found } = result;
    const entity = theOne(result.bearers, name);

    const hasLeft = await graphs.departures();
    const describe = (one: Entity): z.input<typeof entitySchema> => describeEntity(one, hasLeft);
    const links = [...found].slice(0, limit).map(([{ type, subject, object, status, confidence, evidence }, hop]) => ({
      subject: describe(subject),
      relation: type,
      object: describe(object),
      status,
      hop,
      origin: evidence[0]?.origin ?? "extracted",
      confidence: Number(confidence.toFixed(2)),
      starts: evidence.find(({ starts }) => starts)?.starts ?? null,
      ends: evidence.find(({ ends }) => ends)?.ends ?? null,
      evidence: evidence.slice(0, MOST_QUOTES).map((one) => ({ ...citedEvidence(one), date: one.page.date ?? null })),
    }));
    return { entity: describe(entity), links, total: found.size, partial: isCut || undefined };
  },
});

export function describeEntity(entity: Entity, hasLeft: (entity: Entity) => boolean): z.input<typeof entitySchema> {
  return {
    name: entity.name,
    kind: entity.kind ?? null,
    source: entity.page?.source ?? null,
    path: entity.page?.path ?? null,
    departed: hasLeft(entity) || undefined,
  };
}

function bearersOf({ names }: Graph, name: string): Entity[] {
  const place = parseCitation(name);
  const atPlace = place && names.at(place.source, place.path);
  return atPlace ? [atPlace] : names.named(name).entities;
}

function theOne([entity, ...others]: readonly Entity[], name: string): Entity {
  if (!entity) {
    throw new OnrecordError(
      "not_found",
      `Nothing that you can see is called "${name}". Search for it to find its full name.`,
    );
  }
  if (others.length === 0) return entity;
  const choices = [entity, ...others].slice(0, 10).map((one) => (one.page ? `${one.name} (${one.id})` : one.name));
  throw new OnrecordError(
    "invalid_input",
    `"${name}" could mean ${choices.join(" or ")}. Give the full name or the page.`,
  );
}

/** Breadth first, each fact with its hop. A mention is listed but leads no further: everything mentions everything. */
function factsWithin(
  graph: Graph,
  start: Entity,
  { depth, relation }: { depth: number; relation: string | undefined },
  wanted: (fact: Fact) => boolean,
): Map<Fact, number> {
  const found = new Map<Fact, number>();
  const visited = new Set([start]);
  let frontier = [start];
  for (let hop = 1; hop <= depth; hop++) {
    const facts = frontier
      .flatMap((entity) => graph.factsAbout(entity, relation))
      .filter((fact) => wanted(fact) && !found.has(fact) && (hop === 1 || fact.type !== MENTIONS))
      .sort(
        (a, b) =>
          Number(a.type === MENTIONS) - Number(b.type === MENTIONS) ||
          compareText(a.type, b.type) ||
          b.confidence - a.confidence,
      );
    for (const fact of facts) found.set(fact, hop);
    const ends = facts.flatMap(({ type, subject, object }) => (type === MENTIONS ? [] : [subject, object]));
    frontier = [...new Set(ends)].filter((entity) => !visited.has(entity));
    for (const entity of frontier) visited.add(entity);
  }
  return found;
}
