import { expect, test } from "vitest";
import { readerFor, splitPassages } from "./index.ts";

async function split(markdown, targetChars) {
  const passages = splitPassages(await readerFor("a.md").outline(markdown), { targetChars });
  return passages.map(({ lines, headings, blocks }) => ({ lines, headings, texts: blocks.map((block) => block.text) }));
}

const filler = (length) => `${"x".repeat(length - 1)}.`;

test("splits along headings, and leaves the title out of their path", async () => {
  expect(await split("# Pay\nIntro\n## When\n### Staff\nMonthly\n### Interns\n## How\nBy transfer")).toEqual([
    { lines: [1, 2], headings: [], texts: ["Intro"] },
    { lines: [4, 5], headings: ["When", "Staff"], texts: ["Monthly"] },
    { lines: [6, 6], headings: ["When"], texts: ["Interns"] },
    { lines: [7, 8], headings: ["How"], texts: ["By transfer"] },
  ]);
});

test("gives a title alone no passage", async () => {
  expect(await split("---\ntitle: Pay\n---\n")).toEqual([]);
});

test("packs to the target, and keeps a short tail with what precedes it", async () => {
  const passages = await split([45, 45, 45, 45, 15].map(filler).join("\n\n"), 100);
  expect(passages.map(({ texts }) => texts.map((text) => text.length))).toEqual([
    [45, 45],
    [45, 45, 15],
  ]);
});

test("keeps a lead-in with its list", async () => {
  const passages = await split(`${filler(80)}\n\nBring these:\n\n- ${filler(40)}\n- ${filler(40)}`, 100);
  expect(passages.map(({ texts }) => texts[0])).toEqual([filler(80), "Bring these:"]);
});

test("cuts code at lines, and keeps passages under 80 lines however short those are", async () => {
  const code = Array.from({ length: 200 }, (_, index) => (index % 2 ? ` ${index + 2}` : `${index + 2}`));
  const passages = await split(`~~~\n${code.join("\n")}\n~~~`);
  expect(passages.map(({ lines }) => lines)).toEqual([
    [2, 80],
    [81, 159],
    [160, 201],
  ]);
  expect(passages.flatMap(({ texts }) => texts).join("\n")).toBe(code.join("\n"));
});

test("never cuts inside a character", async () => {
  const texts = (await split("😀".repeat(200), 51)).flatMap((passage) => passage.texts);
  expect(texts.length).toBeGreaterThan(1);
  for (const text of texts) expect(text).toMatch(/^(?:😀)+$/);
});
