import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { newBrain, REAL_MODELS } from "../support/brain.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** The first run downloads the models. */
const PATIENCE_MS = 900_000;

test(
  "the default models find a paraphrase, answer it, and decline a near miss",
  async () => {
    const brain = await newBrain(REAL_MODELS);
    await brain.call("add_folder", { path: `${ROOT}/demo/tarnwick/handbook` });
    await brain.add({ "ja.md": "経費の精算はポータルから申請してください。", "zh.md": "员工每年有十五天带薪年假。" });
    const search = (query, mode) => brain.call("search", { query, mode });

    expect((await search("maternity", "keyword")).results).toEqual([]);
    const { results, lanes } = await search("maternity", "best");
    expect(results[0]).toMatchObject({ headings: ["Parental leave"], ranks: { vector: 1, rerank: 1 } });
    expect(lanes).toMatchObject({ vector: { status: "ok" }, rerank: { status: "ok" } });

    // A plainly relevant passage near the top does not cut the reading short.
    const wide = await brain.call("search", { query: "How many days of annual leave do I get?", limit: 40 });
    expect(wide.results.filter(({ ranks }) => ranks.rerank)).toHaveLength(24);

    const reply = await brain.call("ask", { question: "how much vacation do I get" });
    expect(reply).toMatchObject({ answer: expect.stringContaining("27 days"), lanes: { extract: { status: "ok" } } });
    for (const question of ["Which laptop model do engineers get?", "Who is the office manager in Manchester?"]) {
      expect((await brain.call("ask", { question })).status, question).toBe("declined");
    }

    // They know only English, so they stand aside.
    expect(await search("年假", "best")).toMatchObject({
      results: [{ path: "zh.md" }],
      lanes: { rerank: { status: "unavailable" } },
    });
    expect((await brain.call("ask", { question: "员工每年有多少天年假？" })).answer).toContain("十五天");
  },
  PATIENCE_MS,
);
