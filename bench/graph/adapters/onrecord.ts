import type { Adapter, FoundLink } from "./adapter.ts";
import { PASSAGES, SOURCE, scratchBrain, slugOf } from "./scratch-brain.ts";

/** The product, through the same actions as any client. Mode `hybrid` leaves the graph as the only difference. */
export const onrecord: Adapter = {
  name: "onrecord",
  async index(pages) {
    const { brain, close } = await scratchBrain(pages);
    return {
      close,
      async search(query) {
        const { entities, results } = await brain.call("search", { query, mode: "hybrid", limit: PASSAGES });
        const answers = entities.flatMap(({ path }) => path ?? []);
        return (answers.length > 0 ? answers : results.map(({ path }) => path)).map(slugOf);
      },
      async links() {
        const found: FoundLink[] = [];
        for (const { slug } of pages) {
          const { links } = await brain.call("related", { entity: `${SOURCE}:${slug}.md`, limit: 1000 });
          for (const { subject, relation, object } of links) {
            if (subject.path === `${slug}.md` && object.path)
              found.push({ subject: slug, type: relation, object: slugOf(object.path) });
          }
        }
        return found;
      },
    };
  },
};
