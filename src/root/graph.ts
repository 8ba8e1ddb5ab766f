import { Directory } from "../access/index.ts";
import { describedEntityPolicy, entityList, Graphs, graphAnswerer, graphLane, related } from "../graph/index.ts";
import type { Extension, Parts } from "./extension.ts";

export const GRAPH_ACTIONS = [related, entityList] as const;

export function wireGraph({ store, settings, models }: Parts): Extension & { services: { graphs: Graphs } } {
  const graphs = new Graphs(settings, new Directory(store));
  return {
    lanes: [graphLane(graphs, models)],
    policies: [describedEntityPolicy(graphs)],
    answerers: [graphAnswerer],
    services: { graphs },
  };
}
