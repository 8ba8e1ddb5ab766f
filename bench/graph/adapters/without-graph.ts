import { createView, LOCAL_USER } from "../../../src/access/index.ts";
import { identifierLane, keywordLane, type Lane, Searcher, vectorLane } from "../../../src/search/index.ts";
import { ModelSource, Settings } from "../../../src/settings/index.ts";
import { openStore } from "../../../src/store/index.ts";
import type { Adapter } from "./adapter.ts";
import { PASSAGES, scratchBrain, slugOf } from "./scratch-brain.ts";

export const vectorOnly = withLanes("vector", (models) => [vectorLane(models)]);
export const hybridWithoutGraph = withLanes("hybrid", (models) => [keywordLane, vectorLane(models), identifierLane]);

/** The product's own search with only some of its lanes. */
function withLanes(name: string, lanesOf: (models: ModelSource) => Lane[]): Adapter {
  return {
    name,
    async index(pages) {
      const { env, close } = await scratchBrain(pages);
      const store = await openStore({ home: env.ONRECORD_HOME ?? "", databaseUrl: undefined });
      const models = new ModelSource(new Settings(store), env, undefined);
      const searcher = new Searcher(lanesOf(models), [], models);
      const view = createView(store, LOCAL_USER);
      return {
        async search(query) {
          const { hits, lanes } = await searcher.find(
            view,
            { query, mode: "hybrid", limit: PASSAGES },
            new AbortController().signal,
          );
          if (lanes.vector?.status !== "ok") {
            throw new Error(
              `The ${name} adapter needs an embedder (${lanes.vector?.reason ?? "it is off"}). Set ONRECORD_EMBEDDER, or choose other --adapters.`,
            );
          }
          return hits.map(({ path }) => slugOf(path));
        },
        async close() {
          await models.close();
          await store.close();
          await close();
        },
      };
    },
  };
}
