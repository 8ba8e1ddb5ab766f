import fc from "fast-check";
import { expect, test } from "vitest";
import { newBrain } from "./support/brain.ts";

const PAGES = {
  "leave.md":
    '---\ntitle: Leave\n---\n\n## Parental leave\n\nWe are glad for you. Parental leave lasts **20 weeks**, as [the policy]({% link "p.md" %})\nsets out. Tell {% channel "people-ops" %} early.\n',
  "offices.md":
    "# Offices\n\n| Office | Number of desks | Opening hours |\n|---|---|---|\n| Leeds | 48 | early |\n| Bristol | 20 | late |\n",
  "hiring.md":
    "# Hiring\n\nWe welcome referrals, and thank you with a referral bonus.\n\nProbation lasts three months.\n",
  "old.md": "---\noutdated: true\n---\nThe fax machine is in the basement.\n",
};

async function asking(pages = PAGES) {
  const brain = await newBrain();
  await brain.add(pages);
  return (question) => brain.call("ask", { question });
}

test("the answer is readable, and its quote is verbatim from the cited lines", async () => {
  const reply = await (await asking())("How long does parental leave last?");
  expect(reply).toMatchObject({ status: "answered", provenance: "LOCAL", leads: [] });
  expect(reply.answer).toContain("Parental leave lasts 20 weeks, as the policy sets out.");
  const [{ grounded, citations }] = reply.claims;
  expect(grounded).toBe(true);
  expect(citations).toMatchObject([{ source: "docs", path: "leave.md", lines: [7, 8] }]);
  expect(citations[0].quote).toContain('lasts **20 weeks**, as [the policy]({% link "p.md" %})\nsets out.');
});

test("a table row answers with its column names", async () => {
  const { answer, claims } = await (await asking())("How many desks does the Bristol office have?");
  expect(answer).toContain("Office: Bristol; Number of desks: 20");
  expect(claims[0].grounded).toBe(true);
  expect(claims[0].citations.map(({ quote }) => quote)).toEqual([
    expect.stringContaining("Bristol | 20"),
    "| Office | Number of desks | Opening hours |",
  ]);
});

test("two questions in one are answered from two documents", async () => {
  const { answer, claims } = await (await asking())("How long is parental leave, and how long does probation last?");
  expect(answer).toMatch(/20 weeks.*three months/s);
  expect(new Set(claims.map(({ citations }) => citations[0].path))).toEqual(new Set(["leave.md", "hiring.md"]));
});

test("it declines a near miss and offers the closest passages as leads", async () => {
  const ask = await asking();
  const reply = await ask("How much is the referral bonus?");
  expect(reply).toMatchObject({ status: "declined", claims: [], answer: expect.stringContaining("Not on record") });
  expect(reply.leads[0].path).toBe("hiring.md");
  for (const question of ["How many desks does the Manchester office have?", "Who won the cup?", "???"]) {
    expect((await ask(question)).status, question).toBe("declined");
  }
  await expect(ask("  ")).rejects.toMatchObject({ code: "invalid_input" });
});

test("an answer from an outdated page says so", async () => {
  expect((await (await asking())("Where is the fax machine?")).answer).toBe(
    "(marked outdated) The fax machine is in the basement.",
  );
});

test("whatever the markup, answers stay short and every quote stands in its lines", async () => {
  const brain = await newBrain();
  const word = fc.constantFrom(
    "otter",
    "weir",
    "the",
    "the",
    "swims",
    "12",
    "café",
    "日本語",
    "a.m.",
    "Dr.",
    "end.",
    "&amp;",
  );
  const markup = fc.constantFrom(
    "W",
    "W",
    "**W**",
    "[W](http://otter/weir)",
    "`W`",
    "<b>W</b>",
    '{% tag "W" %}',
    "<!-- W -->",
    "W\n",
  );
  const line = fc
    .array(fc.tuple(markup, word), { minLength: 1, maxLength: 60 })
    .map((parts) => parts.map(([m, w]) => m.replace("W", w)).join(" "));
  const block = fc
    .tuple(fc.constantFrom("", "- ", "> ", "## ", "| a | b |\n|-|-|\n| otter | "), line)
    .map((parts) => parts.join(""));
  let citationsChecked = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(block, { minLength: 1, maxLength: 8 }),
      fc.constantFrom("\n", "\r\n"),
      async (blocks, ending) => {
        const text = blocks.join("\n\n");
        const { source } = await brain.add({ "a.md": text.replaceAll("\n", ending) });
        const { answer, claims } = await brain.call("ask", { question: "otter weir", source });
        expect(answer.length).toBeLessThanOrEqual(700);
        for (const { lines, quote } of claims.flatMap((claim) => claim.citations)) {
          expect(
            text
              .split("\n")
              .slice(lines[0] - 1, lines[1])
              .join("\n"),
          ).toContain(quote);
          citationsChecked += 1;
        }
      },
    ),
    { seed: 3, numRuns: 25 },
  );
  expect(citationsChecked).toBeGreaterThan(15);
});
