import fc from "fast-check";
import { expect, test } from "vitest";
import { splitSentences } from "./sentences.ts";

test.each([
  [["It broke.", "Why?", "Nobody knows!"]],
  [["Bring ID, e.g. A passport, i.e. Not a copy.", "Then sign."]],
  [["Ask Dr. Okafor or Ms. Lund.", "They decide."]],
  [["The U.S. Treasury pays at 9 a.m. on Monday.", "We close at 5 p.m.", "The desk opens again on Tuesday."]],
  [["It costs $3.50 in version 2.1.", "See https://example.com/a.b?c=1.", "Mail a.b@example.com."]],
  [["J. R. Banda wrote it with Mary K. Osei.", "Choose plan B.", "It is cheaper."]],
  [["See Fig. 3 and No. 12.", "The answer is no.", "Try later."]],
  [["Pens, paper, etc. are free.", "So are clips, tape, etc.", "Toner is not."]],
  [["It takes 30 ms.", "Nobody minds."]],
  [['She said "Stop."', "(We did.)", "Install it first.", "npm does the rest."]],
  [["1. Open the form.", "Sign it."]],
])("splits %j", (sentences) => {
  expect(splitSentences(sentences.join(" "))).toEqual(sentences);
});

test("splits at Chinese and Japanese stops, and at empty lines", () => {
  expect(splitSentences("申請します。「はい！」次は？")).toEqual(["申請します。", "「はい！」", "次は？"]);
  expect(splitSentences("No stop\n\nhere\nat all")).toEqual(["No stop", "here\nat all"]);
  expect(splitSentences(" \n")).toEqual([]);
});

test("loses and reorders nothing", () => {
  const piece = fc.constantFrom("a", "Dr", "U.S", "The", ".", "?", "。", " ", "\n", '"', "3", "😀");
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 60, size: "max" }), (text) => {
      expect(splitSentences(text).join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    }),
    { seed: 1, numRuns: 500 },
  );
});
