import { expect, test } from "vitest";
import { pagesOfTeam, personName, serviceName, teamName } from "../bench/linking/wiki.ts";
import { newBrain, person, writeFiles } from "./support/brain.ts";

const vendors = (user) => ({
  "notes/vendors.md": `# Vendors\n\n${user} depends on Paylane.\n`,
});
const WIKI = {
  ...Object.assign({}, ...[0, 1, 2].map(pagesOfTeam)),
  "people/sam-okafor.md": `# Sam Okafor\n\nSam Okafor is a member of the ${teamName(1)} team.\n`,
  "people/sam-lindqvist.md": `# Sam Lindqvist\n\nSam Lindqvist is a member of the ${teamName(2)} team.\n`,
  "meetings/2025-03-04-review.md": `# Capacity review\n\nAttendees: Sam, ${personName(2, 0)}\n\nThe ${teamName(2)} team went through its load.\n`,
  ...vendors(serviceName(2, 0)),
};
const QUESTIONS = [
  `Who owns ${serviceName(1, 1)}?`,
  `Who leads the team that owns ${serviceName(2, 2)}?`,
  `Who is in the ${teamName(2)} team?`,
  `Who reports to ${personName(1, 0)}?`,
  "Who attended the capacity review in March?",
  "What depends on Paylane?",
];

/** Enough pages that the graph is read in parts. Many call themselves Kim, and many use one service. */
const CROWD = Object.fromEntries(
  Array.from({ length: 400 }, (_, number) => {
    const letters = [...String(number)].map((digit) => "bcdfghjklm"[digit]).join("");
    if (number < 35) return [`people/kim-${letters}.md`, `# Kim O${letters}a\n`];
    if (number < 165)
      return [`services/u${letters}a.md`, `# U${letters}a\n\nU${letters}a depends on ${serviceName(0, 2)}.\n`];
    return [`misc/${number}.txt`, "nothing"];
  }),
);

test("a graph too large to load gives the answers of a small one, follows edits, and says when it read only a part", async () => {
  const brain = await newBrain({ ONRECORD_EMBEDDER: "none" });
  const folder = writeFiles(WIKI);
  await brain.call("add_folder", { path: folder, name: "wiki" });
  await brain.add(
    { ...CROWD, "notes/owner.md": "# Owners\n\nPaylane is owned by Kim.\n" },
    { name: "crowd", audience: ["ada"] },
  );
  const secret = { "plan.md": `# Plan\n\nThe ${teamName(0)} team owns ${serviceName(1, 1)}.\n` };
  await brain.add(secret, { name: "secret", audience: [] });
  const [large, small] = [brain.as(person("ada")), brain.as(person("bea"))];
  const search = (caller, query) => caller("search", { query, mode: "keyword" });
  const answers = async (query) => (await search(large, query)).entities.map(({ name }) => name);

  for (const query of QUESTIONS) {
    const { entities } = await search(small, query);
    expect(entities, query).not.toEqual([]);
    expect(await search(large, query), query).toMatchObject({ entities, lanes: { graph: { status: "ok" } } });
  }
  const walk = { entity: teamName(2), depth: 1, history: true };
  expect(await large("related", walk)).toEqual(await small("related", walk));
  expect(await answers("Who attended the capacity review?")).toContain("Sam Lindqvist");
  expect(await answers("Who owns Paylane?")).toEqual([]);

  const hub = serviceName(0, 2);
  expect((await search(large, `What depends on ${hub}?`)).lanes.graph).toMatchObject({
    status: "partial",
    reason: expect.stringContaining("only the newest"),
  });
  expect(await search(large, `Who owns ${hub}?`)).toMatchObject({
    entities: [{ name: teamName(0) }],
    lanes: { graph: { status: "ok" } },
  });
  const uses = { entity: hub, relation: "depends_on" };
  expect((await large("related", uses)).partial).toBe(true);
  const all = await large("related", { ...uses, limit: 200 });
  expect([all.partial, all.total]).toEqual([undefined, (await small("related", uses)).total + 130]);

  writeFiles(vendors(serviceName(1, 0)), folder);
  await brain.call("source_sync", { source: "wiki" });
  expect(await answers("What depends on Paylane?")).toEqual([serviceName(1, 0)]);
});

test("a large graph answers as of a past day from what its pages said then", async () => {
  const brain = await newBrain({ ONRECORD_EMBEDDER: "none" });
  const old = (text) => `---\ndate: 2020-01-01\n---\n${text}`;
  const page = (vendor) => ({ "services/billing.md": old(`# Billing\n\nBilling depends on ${vendor}.\n`) });
  const others = Object.fromEntries(Object.keys(CROWD).map((_, number) => [`misc/${number}.md`, old("nothing")]));
  const path = writeFiles({ ...others, ...page("Paylane") });
  await brain.call("add_folder", { path });
  await brain.call("add_folder", { path: writeFiles(page("Coinway"), path) });
  const users = async (vendor, as_of) =>
    (await brain.call("search", { query: `What depends on ${vendor}?`, as_of })).entities.map(({ name }) => name);

  expect([await users("Paylane", "2021-01-01"), await users("Coinway", "2021-01-01")]).toEqual([["Billing"], []]);
  expect([await users("Paylane"), await users("Coinway")]).toEqual([[], ["Billing"]]);
});
