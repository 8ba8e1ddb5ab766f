import type { View } from "../access/index.ts";
import type { ModelSource } from "../settings/index.ts";
import type { Lane, LaneStatus, Scope } from "./lane.ts";
import { unavailable } from "./unavailable.ts";

export function vectorLane(models: ModelSource): Lane {
  return {
    name: "vector",
    weight: 1,
    async search({ query, mode, view, scope, limit, signal }) {
      if (mode === "keyword") return { ids: [], status: { status: "skipped" } };
      const { embedder } = await models.current();
      if (!embedder) return { ids: [], status: { status: "off" } };
      const model = embedder.id;
      try {
        const [vector] = await embedder.embed([query], "query", signal);
        const nearest = vector ? await view.nearest(model, vector, scope.documents, limit) : [];
        const ids = nearest.filter(({ score }) => score > 0).map(({ id }) => id);
        return { ids, status: await coverage(view, scope, model) };
      } catch (error) {
        return { ids: [], status: unavailable(model, error) };
      }
    },
  };
}

async function coverage(view: View, scope: Scope, model: string): Promise<LaneStatus> {
  if (!(await view.lacksVectors(model, scope.documents))) return { status: "ok", model };
  const reason = view.day
    ? "Earlier versions of a text are found by keywords alone."
    : "Some passages have no vectors yet and are found by keywords alone. `onrecord sync` embeds them.";
  return { status: "partial", model, reason };
}
