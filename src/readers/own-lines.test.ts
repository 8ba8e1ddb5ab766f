import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { OnrecordError } from "../text/errors.ts";
import { decodeText, readerFor, splitPassages } from "./index.ts";

const WRITERS = {
  "a.csv": (texts) => `Name,Text\n${texts.map((text) => `x,"${text}"`).join("\n")}`,
  "a.html": (texts) => texts.map((text) => `<p>${text}</p>`).join("\n"),
  "a.json": (texts) =>
    JSON.stringify(
      texts.map((text) => ({ text })),
      null,
      1,
    ),
  "a.jsonl": (texts) => texts.map((text) => JSON.stringify({ text })).join("\n"),
  "a.yaml": (texts) => texts.map((text) => `- text: |\n    ${text.replaceAll("\n", "\n    ")}`).join("\n"),
  "a.srt": (texts) => texts.map((text, at) => `${at}\n00:00:01,000 --> 00:00:02,000\n${text}\n`).join("\n"),
  "a.py": (texts) => texts.map((text) => `def f():\n    """${text}"""\n`).join("\n"),
  "a.sql": (texts) => texts.join("\n\n"),
  "a.md": (texts) => texts.join("\n\n"),
  CODEOWNERS: (texts) => texts.join("\n"),
};
const gaps = fc.array(
  fc.array(fc.constantFrom(" ", " café ", ". ", "\n"), { minLength: 1, maxLength: 200, size: "medium" }),
  { minLength: 1 },
);
const noise = fc.array(
  fc.constantFrom(...'{ } [ ] " , ; : - | < > & * # a 1 <td> <table> --> 0:01 def'.split(" "), "\n", " "),
  { size: "medium" },
);

describe.each(Object.entries(WRITERS))("the reader of %s", (path, write) => {
  const { outline } = readerFor(path);

  test("puts every word in one passage whose lines hold it, in any encoding and line ending", async () => {
    const encodings = fc.constantFrom("utf8", "utf16le", "utf16be", "win1252");
    await fc.assert(
      fc.asyncProperty(
        gaps,
        encodings,
        fc.constantFrom("\n", "\r\n", "\r"),
        fc.boolean(),
        async (all, encoding, ending, addBOM) => {
          const text = write(all.map((own, at) => `${own.map((gap, word) => `w${at}x${word}w${gap}`).join("")}end`));
          expect(await decodeText(iconv.encode(text.replaceAll("\n", ending), encoding, { addBOM }))).toBe(text);
          const wordsIn = (words) => words.match(/w\d+x\d+w/g) ?? [];
          const found = splitPassages(await outline(text)).flatMap(({ lines, blocks }) => {
            const words = wordsIn(blocks.map((block) => block.text).join(" "));
            expect(
              wordsIn(
                text
                  .split("\n")
                  .slice(lines[0] - 1, lines[1])
                  .join(" "),
              ),
            ).toEqual(expect.arrayContaining(words));
            return words;
          });
          expect(found).toEqual(wordsIn(text));
        },
      ),
      { seed: 4, numRuns: 20 },
    );
  });

  test("throws nothing but its own error", async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.oneof(
          noise.map((pieces) => pieces.join("")),
          fc.string({ unit: "binary" }),
        ),
        async (text) => {
          const outcome = await outline(text).then(splitPassages, (error) => error);
          expect(outcome).toBeInstanceOf(outcome instanceof Error ? OnrecordError : Array);
        },
      ),
      { seed: 4, numRuns: 150 },
    );
  });
});
