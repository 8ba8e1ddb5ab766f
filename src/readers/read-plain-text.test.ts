import { expect, test } from "vitest";
import { readerFor } from "./index.ts";

const { outline } = readerFor("a.txt");
const shown = async (text) =>
  (await outline(text)).blocks.map(({ kind, lines, text }) => `${lines[0]} ${kind} ${text}`);

test("reads a mail-style header", async () => {
  const text = "Title: Office move\nDate: 3 May 2024\nTo: Ada,\n  Ben\n\nWe move in *June*.";
  expect(await outline(text)).toMatchObject({ title: "Office move", date: "2024-05-03" });
  expect((await shown(text)).slice(2)).toEqual(["3 field To: Ada, Ben", "6 paragraph We move in *June*."]);
});

test("joins wrapped lines, but not lines that were ended on purpose", async () => {
  const text =
    "Keys\nThe spare key to the store room is kept by the front desk in\nLeeds.\n1) Sign\n   for it\n• Return it";
  expect(await shown(text)).toEqual([
    "1 paragraph Keys",
    "2 paragraph The spare key to the store room is kept by the front desk in Leeds.",
    "4 item Sign for it",
    "6 item Return it",
  ]);
});
