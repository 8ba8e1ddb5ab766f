import { z } from "zod";
import { defineAction } from "../action/index.ts";
import { fold } from "../text/fold.ts";
import type { Graphs } from "./graphs.ts";
import { KINDS } from "./language/kinds.ts";
import { MENTIONS } from "./records.ts";
import { describeEntity, entitySchema, LEAST_CONFIDENCE } from "./related.ts";
import { compareText } from "./resolve/graph.ts";

export const entityList = defineAction({
  name: "entity_list",
  title: "List people and things",
  description:
    "List the people, teams, companies, projects, services and meetings that have a link, the most linked first.",
  role: "reader",
  effect: "read",
  input: z.strictObject({
    name: z.string().max(200).optional().describe("Part of a name"),
    kind: z.enum(KINDS).optional(),
    limit: z.int().min(1).max(1000).default(100),
  }),
  output: z.object({ entities: z.array(entitySchema.extend({ links: z.int() })), total: z.int() }),
  async handler({ name = "", kind, limit }, { view }, { graphs }: { graphs: Graphs }) {
    const graph = await graphs.whole(view);
    const part = fold(name.trim());
    const found = graph.entities
      .filter((entity) => (!kind || entity.kind === kind) && fold(entity.name).includes(part))
      .map((entity) => ({
        entity,
        links: graph
          .factsAbout(entity)
          .filter((fact) => fact.type !== MENTIONS && fact.status === "current" && fact.confidence >= LEAST_CONFIDENCE)
          .length,
      }))
      .filter(({ entity, links }) => links > 0 || entity.kind === "person")
      .sort((a, b) => b.links - a.links || compareText(a.entity.id, b.entity.id));
    const hasLeft = await graphs.departures();
    return {
      entities: found.slice(0, limit).map(({ entity, links }) => ({ ...describeEntity(entity, hasLeft), links })),
      total: found.length,
    };
  },
});
