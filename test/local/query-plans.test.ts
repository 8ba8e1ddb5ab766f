import Database from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { newBrain, person, writeFiles } from "../support/brain.ts";

/** Runs `work`, and returns the outer steps of SQLite's plan for each query that it made with a list of ids or a range of them. */
async function plansOf(work) {
  const statements = Object.getPrototypeOf(new Database(":memory:").prepare("select 1"));
  const all = vi.spyOn(statements, "all");
  await work();
  const made = all.mock.contexts.map((statement, at) => ({ statement, values: all.mock.calls[at] }));
  all.mockRestore();
  return made
    .filter(({ statement }) => /^(select|with) .*"(passages|documents)"\."id" (in \(\?|>= \?)/.test(statement.source))
    .flatMap(({ statement, values }) =>
      statement.database.prepare(`explain query plan ${statement.source}`).all(...values),
    )
    .filter(({ parent }) => parent === 0)
    .map(({ detail }) => detail);
}

const readsEveryDocument = (step) => /^SCAN documents|documents_path \(source_id=\?\)/.test(step);

test("embedding and search look documents up by id, and never read a whole source for them", async () => {
  const brain = await newBrain();
  const pages = Array.from({ length: 20 }, (_, at) => [`${at}.md`, `# Leave ${at}\n\nLeave is ${at} days.`]);
  const path = writeFiles(Object.fromEntries(pages));
  const plans = await plansOf(async () => {
    await brain.call("add_folder", { path });
    await brain.call("search", { query: "leave days", limit: 50 });
    await brain.as(person("ada"))("search", { query: "leave days", limit: 50 });
  });

  expect(plans).toContain("SEARCH documents USING INTEGER PRIMARY KEY (rowid=?)");
  expect(plans.filter(readsEveryDocument)).toEqual([]);
});
