import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readerFor, splitPassages } from "./index.ts";

const SAMPLES = {
  "a.md": "# Leave\n\nAsk early\nand often.\n\n## Steps\n\n- Tell us\n  - By mail\n",
  "a.rst": "Leave\n=====\n\nAsk early\nand often.\n\nSteps\n-----\n\n- Tell us\n\n  - By mail\n",
  "a.adoc": "= Leave\n\nAsk early\nand often.\n\n== Steps\n\n* Tell us\n** By mail\n",
  "a.txt": "Leave\n=====\n\nAsk early\nand often.\n\nSteps\n-----\n\n- Tell us\n  - By mail\n",
};

const WORD = Symbol("a word that occurs once");
const MARKUP = [
  ...[
    "# ",
    "## ",
    "= ",
    "== ",
    "- ",
    "* ",
    "1. ",
    "> ",
    "  ",
    "    ",
    "\t",
    "---",
    "====",
    "----",
    "+++",
    "```",
    "~~~",
  ],
  ...[
    "*",
    "**",
    "_",
    "`",
    "``",
    "[",
    "]",
    "](",
    ")",
    "![",
    "[[",
    "]]",
    "[^1]: ",
    "\\",
    '"',
    ": ",
    ". ",
    "::",
    ",",
    "&#10;",
  ],
  ...[
    "<div>",
    "</div>",
    "<table>",
    "<tr>",
    "<td>",
    "</td>",
    "</table>",
    "<li>",
    "<h2>",
    "<pre>",
    "</pre>",
    "<br>",
    "<a\n>",
  ],
  ...[
    "<!--",
    "-->",
    "{% a ",
    "%}",
    "{% enda %}",
    "{{< b ",
    ">}}",
    "{{",
    "}}",
    "{% raw %}",
    "{% endraw %}",
    "<B ",
    "/>",
    "</B>",
  ],
  ...[
    ".. ",
    ".. note:: ",
    ".. code::",
    ".. list-table::",
    "   * - ",
    ":a: ",
    ":ref:`",
    " <",
    ">`_",
    "+--+--+",
    "== ==",
    " | ",
  ],
  ...["|===", "|", "// ", "[NOTE]", "link:a[", "<<", ">>", " +", "!!! note", ":::", "[redacted:key]"],
];

const pieces = fc.array(
  fc.oneof(
    { arbitrary: fc.constant(WORD), weight: 4 },
    { arbitrary: fc.constantFrom("\n", "\n", "\n\n", "\n   "), weight: 3 },
    { arbitrary: fc.constantFrom(...MARKUP), weight: 5 },
  ),
  { maxLength: 80, size: "max" },
);
const markup = pieces.map((all) => all.map((piece, index) => (piece === WORD ? `w${index}w ` : piece)).join(""));

test.each([
  ["docs/Guide.MD", "markdown"],
  ["a.mdx", "markdown"],
  ["v1.2/a.RST", "rst"],
  ["a.asciidoc", "asciidoc"],
  ["a.text", "text"],
  ["v1.2/README", "text"],
  ["Makefile", "code"],
  ["a.md.png", undefined],
  ["md", undefined],
])("%s is read as %s", (path, format) => {
  expect(readerFor(path)?.format).toBe(format);
});

describe.each(Object.entries(SAMPLES))("the reader of %s", (path, sample) => {
  const { outline } = readerFor(path);

  test("finds the title, the sections and the lists, on their lines", async () => {
    const { title, blocks } = await outline(sample);
    const lineOf = (word) => sample.split("\n").findIndex((line) => line.includes(word)) + 1;
    expect(title).toBe("Leave");
    expect(blocks).toEqual([
      { kind: "heading", depth: 1, text: "Leave", lines: [1, 1] },
      { kind: "paragraph", depth: 0, text: "Ask early and often.", lines: [lineOf("early"), lineOf("often")] },
      { kind: "heading", depth: 2, text: "Steps", lines: [lineOf("Steps"), lineOf("Steps")] },
      { kind: "item", depth: 1, text: "Tell us", lines: [lineOf("Tell"), lineOf("Tell")] },
      { kind: "item", depth: 2, text: "By mail", lines: [lineOf("mail"), lineOf("mail")] },
    ]);
  });

  test("finds nothing in an empty file", async () => {
    expect(await outline(" \n\n")).toEqual({ keywords: [], outdated: false, blocks: [] });
  });

  test.each(["[redacted:key]", "[redacted:key]: gone", "Use [redacted:token](twice)", "ftp://a:[redacted:password]@b"])(
    "shows %s",
    async (text) => {
      expect((await outline(text)).blocks.map((block) => block.text)).toEqual([text]);
    },
  );

  test("cites each part of a long paragraph by its own lines", async () => {
    const lines = Array.from(
      { length: 200 },
      (_, index) => `Rule number ${index + 1} holds in each of our offices abroad.`,
    );
    const passages = splitPassages(await outline(lines.join("\n")));
    expect(passages.length).toBeGreaterThan(10);
    for (const { lines: range, blocks } of passages) {
      expect(blocks.map((block) => block.text).join(" ")).toBe(lines.slice(range[0] - 1, range[1]).join(" "));
    }
  });

  test("keeps blocks in order, words on their lines and every block in a passage, whatever the markup", async () => {
    await fc.assert(
      fc.asyncProperty(fc.oneof(markup, markup, markup, fc.string({ unit: "binary" })), async (text) => {
        const lines = text.split("\n");
        const read = await outline(text);
        const passages = splitPassages(read, { targetChars: 40 });
        const parts = passages.flatMap((passage) => passage.blocks);

        let previous = 1;
        for (const { lines: range, kind, text: words } of read.blocks) {
          expect(range[0]).toBeGreaterThanOrEqual(previous);
          expect(range[1]).toBeGreaterThanOrEqual(range[0]);
          expect(range[1]).toBeLessThanOrEqual(lines.length);
          expect(words).toMatch(kind === "code" ? /\S/ : /^\S(?:[^\n]*\S)?$/);
          previous = range[0];
        }
        // A row also holds its columns' names, which stand in the header.
        for (const block of [...read.blocks, ...parts].filter(({ kind }) => kind !== "row")) {
          const source = lines.slice(block.lines[0] - 1, block.lines[1]).join("\n");
          for (const word of block.text.match(/w\d+w/g) ?? []) expect(source).toContain(word);
        }
        const letters = (blocks) =>
          blocks.flatMap((block) => (block.kind === "heading" ? [] : block.text.match(/\S/g)));
        expect(letters(parts)).toEqual(letters(read.blocks));
      }),
      { seed: 3, numRuns: 400 },
    );
  });

  test.each([
    ["one long line", "word ".repeat(100_000)],
    ["unclosed tags", '<div><b {% x "<!-- {{ [`'.repeat(5_000)],
    ["nested elements", "<div>\n".repeat(10_000)],
    ["nested quotes", `${"> ".repeat(5_000)}deep`],
    ["nested bullets", `${"- ".repeat(5_000)}deep`],
    ["a staircase", Array.from({ length: 400 }, (_, depth) => `${"  ".repeat(depth)}- step\n`).join("\n")],
  ])("reads on after %s", async (_, odd) => {
    const passages = splitPassages(await outline(`${odd}\n\nThe end.\n`));
    expect(passages.at(-1).blocks.at(-1).text).toContain("The end.");
    for (const { lines, blocks } of passages) {
      expect(lines[1] - lines[0]).toBeLessThan(79);
      expect(blocks.map((block) => block.text).join(" ").length).toBeLessThanOrEqual(1050);
    }
  });
});
