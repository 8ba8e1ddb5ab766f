import { queryTermsOf } from "../text/terms.ts";
import type { Lane } from "./lane.ts";

export const keywordLane: Lane = {
  name: "keyword",
  // Shared words mislead more often than shared meaning does.
  weight: 0.6,
  async search({ query, view, scope, limit }) {
    const matches = await view.byKeywords(queryTermsOf(query), scope.documents, limit);
    return { ids: matches.map(({ id }) => id), status: { status: "ok" } };
  },
};
